import type { Call, Parameters } from '../algorithms/algorithm.ts';
import type { Nested } from '../algorithms/variants/variant.ts';
import type { CollectiveName } from '../collectives/collective.ts';
import { apart, LimitError, type Span } from '../engine/index.ts';
import { counted } from '../text/phrases.ts';
import {
  buildProgram,
  decide,
  entryId,
  requireEntry,
  type Decision,
} from './evaluator.ts';
import type { Entry, Library, Reason } from './library.ts';

/** Chooses for a call inside an algorithm, which may fix the `name`. Pass `reasons` to have the way explained. */
export type InnerDecider = (
  collective: CollectiveName,
  call: Call,
  name: string | undefined,
  reasons?: Reason[],
) => Decision;

/** For a run that asked for `asked`. A forced name also holds for inner calls of the same collective, and a selector for all of them. */
export function innerDecider(
  library: Library,
  asked: Entry,
  given: Partial<Parameters>,
): InnerDecider {
  const { selectors } = library;
  const selector = selectors.includes(asked.name) ? asked.name : selectors[0];
  return (collective, call, name, reasons) => {
    // A component that is asked by name for its own choice obeys a forced number all the same.
    const isOpen =
      name === undefined || (asked.number !== undefined && selectors.includes(name));
    const forced = isOpen && collective === asked.collective;
    const entry = forced ? asked : requireEntry(library, collective, name ?? selector);
    reasons?.push({
      kind: 'inner-call',
      text: `Inside, it calls ${collective} on ${counted(call.size, 'rank')}, by ${entryId(library, entry)}.`,
    });
    return decide(library, entry, forced ? given : {}, call, reasons);
  };
}

/** An inner call, and what was chosen for it. */
interface Served {
  collective: CollectiveName;
  call: Call;
  name: string | undefined;
  decision: Decision;
  isTold: boolean;
}

/** Enough for all stages of a pipeline, on ranks with and without an output. */
const RECENT_CALLS = 16;

function isSameShape(a: Span, b: Span): boolean {
  return (
    a.bytes === b.bytes && a.elementBytes === b.elementBytes && a.layout === b.layout
  );
}

/** A rule gives the same on every rank, and does not see where the data lies. */
function isSameToRules(a: Call, b: Call): boolean {
  return (
    a.size === b.size &&
    isSameShape(a.input, b.input) &&
    isSameShape(a.output, b.output) &&
    (a.input === a.output) === (b.input === b.output) &&
    a.root === b.root &&
    a.commutative === b.commutative &&
    a.ranksPerNode === b.ranksPerNode &&
    a.dims === b.dims &&
    a.machine === b.machine
  );
}

/** Serves the inner calls of a run. `onDecision` hears of each distinct choice once, and whether the algorithm fixed it by name. */
export function nestedCalls(
  decideInner: InnerDecider,
  onDecision: (decision: Decision, reasons: Reason[], isFixed: boolean) => void,
): Nested {
  const told = new Set<string>();
  const tell = (
    collective: CollectiveName,
    call: Call,
    name: string | undefined,
  ): void => {
    const reasons: Reason[] = [];
    const decision = decideInner(collective, call, name, reasons);
    const key = reasons.map(({ text }) => text).join();
    if (!told.has(key))
      onDecision(
        decision,
        reasons.map((reason) => ({ ...reason, inner: true })),
        name !== undefined,
      );
    told.add(key);
  };
  // Words cost more than the call itself.
  const seen = new Set<string>();
  const tellOnce = ({ collective, call, name, decision }: Served): void => {
    const { size, ranksPerNode, input, output } = call;
    const key = `${collective} ${name} ${decision.id} ${size} ${ranksPerNode} ${input.bytes} ${output.bytes}`;
    if (!seen.has(key)) tell(collective, call, name);
    seen.add(key);
  };
  // Every node and every segment makes the same few calls.
  const recent: Served[] = [];
  let servedCount = 0;
  const serve = (
    collective: CollectiveName,
    call: Call,
    name: string | undefined,
  ): Served => {
    for (const served of recent)
      if (
        served.collective === collective &&
        served.name === name &&
        isSameToRules(served.call, call)
      )
        return served;
    const decision = decideInner(collective, call, name);
    return (recent[servedCount++ % RECENT_CALLS] = {
      collective,
      call,
      name,
      decision,
      isTold: false,
    });
  };
  const nested: Nested = (collective, call, name) => {
    const served = serve(collective, call, name);
    const { decision } = served;
    if (decision.refusal) throw new LimitError(decision.refusal);
    if (call.rank === 0 && !served.isTold) {
      tellOnce(served);
      served.isTold = true;
    }
    return apart(buildProgram(decision)(call, decision.parameters, nested));
  };
  return nested;
}
