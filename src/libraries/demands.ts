import type { Call, Demands, Sizes } from '../algorithms/algorithm.ts';
import { innerSizes } from '../algorithms/cost.ts';
import type { Nested } from '../algorithms/variants/variant.ts';
import {
  scratchSpan,
  type Operation,
  type Program,
  type RunSize,
} from '../engine/index.ts';
import type { Decision } from './evaluator.ts';
import type { InnerDecider } from './inner-calls.ts';
import { allBlocksBytes, vectorBytes } from './quantities.ts';

/** A program that goes on for longer must declare its total itself. */
const MOST = { operations: 20_000, calls: 16 };
/** The buffer after the input and the output. */
const FIRST_SCRATCH = 2;

function* nothing(): Program {}

function declaredDemands({ entry, textbook, isSkipped }: Decision): Demands {
  if (isSkipped) return {};
  return (entry?.program ? entry : textbook) ?? {};
}

/** Follows one rank's program without running it, and adds up what the collectives that it calls declare. */
function innerSize(decision: Decision, call: Call, decideInner: InnerDecider): RunSize {
  const total = { messages: 0, pending: 0, ranges: 0 };
  const program = decision.entry?.program;
  // A program with fewer parameters has no `nested` to call.
  if (!program || program.length < 3 || decision.isSkipped || decision.refusal)
    return total;

  let [calls, left] = [0, MOST.operations];
  const nested: Nested = (collective, part, name) => {
    calls++;
    const inner = decideInner(collective, part, name);
    const vector = collective === 'allgather' ? allBlocksBytes : vectorBytes;
    const sizes = innerSizes(part, vector.of(part, collective), inner.parameters);
    const { messages, pending, ranges } = findDemands(inner, part, decideInner);
    total.messages += messages(sizes);
    total.pending = Math.max(total.pending, pending(sizes));
    total.ranges = Math.max(total.ranges, sizes.filled > 0 ? ranges(sizes) : 0);
    if (collective === 'alltoall')
      total.ranges = Math.max(total.ranges, sizes.filledPairs);
    return nothing();
  };
  let buffers = FIRST_SCRATCH;
  const scratch: Call['scratch'] = (_name, like) =>
    scratchSpan(buffers++, like, call.input.elementBytes);
  const operations = program(
    { ...call, scratch },
    decision.parameters,
    nested,
  ) as Iterable<Operation>;
  // What follows a waitAny depends on its answer.
  for (const { kind } of operations)
    if (kind === 'waitAny' || --left === 0 || calls >= MOST.calls) break;
  return total;
}

/** What a library's choice declares, or what its inner calls do if that is more. Rules choose those by the call. */
export function findDemands(
  decision: Decision,
  call: Call,
  decideInner: InnerDecider,
): Demands & Required<Pick<Demands, keyof RunSize>> {
  const own = declaredDemands(decision);
  let inner: RunSize | undefined;
  const larger = (name: keyof RunSize) => (sizes: Sizes) =>
    Math.max(
      own[name]?.(sizes) ?? 0,
      (inner ??= innerSize(decision, call, decideInner))[name],
    );
  return {
    ...own,
    messages: larger('messages'),
    pending: larger('pending'),
    ranges: larger('ranges'),
  };
}
