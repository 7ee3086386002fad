import {
  extentBytes,
  FIRST_RANK,
  INPUT,
  OUTPUT,
  scratchSpan,
  SHARED,
  smallInteger,
  Span,
  type Fill,
  type Layout,
  type Scratch,
} from '../engine/index.ts';
import { singleBlock } from './blocks.ts';
import type { Arguments, Call, Collective, LowerBound, Meaning, Role, Want, Workload } from './collective.ts';
import { COLLECTIVES } from './index.ts';

const NO_BLOCKS = singleBlock(0);

/** One rank's memory at the start of the call, and what it must hold at the end. */
export interface RankPlan {
  /** The input and output buffers' blocks; undefined for a buffer that this rank does not have. */
  layouts: (Layout | undefined)[];
  bufferBytes: number[];
  input: Span;
  output: Span;
  fills: Fill[];
  wants: () => Want[] | undefined;
}

/** The packed data of `span`, named from `offset` on, as one fill a range. */
export function toFills(span: Span, node: number, offset: number): Fill[] {
  let next = offset;
  return span.ranges.map(({ buffer, start, bytes }) => {
    next += bytes;
    return { buffer, start, bytes, node, offset: next - bytes };
  });
}

/** Makes scratch buffers of another datatype than the run's. */
export function typedScratch(scratch: Scratch, elementBytes: number): Scratch {
  return (name, like) => scratch(name, scratchSpan(0, like, elementBytes));
}

/** A collective call, or the start of a program, laid out in every rank's memory. */
export class Plan {
  readonly name: Workload;
  readonly collective: Collective;
  readonly args: Arguments;
  readonly meaning: Meaning;
  /** The ranks that call differently, each with the whole call as that rank sees it. */
  readonly overridden: ReadonlyMap<number, Plan>;
  /** Ranks share layouts, and so the spans of their whole input and output buffers. */
  private readonly spans = [INPUT, OUTPUT].map(() => new WeakMap<Layout, Span>());

  constructor(name: Workload, args: Arguments, overridden: Plan['overridden'] = new Map()) {
    this.overridden = overridden;
    this.name = name;
    this.collective = COLLECTIVES[name];
    this.args = args;
    this.meaning = this.collective.meaning(args);
  }

  get lowerBound(): Omit<LowerBound, 'reach'> & { steps: number } {
    const { reach, ...bytes } = this.meaning.lowerBound;
    return this.args.ranks === 1
      ? { steps: 0, sentBytes: 0, reducedBytes: 0 }
      : { steps: Math.ceil(Math.log2(reach)), ...bytes };
  }

  calledBy(rank: number): Plan {
    return this.overridden.get(rank) ?? this;
  }

  /** Whether a rank's data fits the blocks that the other ranks expect. */
  fits(rank: number): boolean {
    const { name, meaning } = this.calledBy(rank);
    return name === this.name && meaning.vectorBytes === this.meaning.vectorBytes;
  }

  rank(rank: number): RankPlan {
    const own = this.overridden.get(rank)?.rank(rank) ?? this.layOut(rank);
    if (this.fits(rank) || own.fills[0]?.node !== SHARED) return own;
    return { ...own, fills: toFills(own.input.blocks(0, own.input.blockCount), FIRST_RANK + rank, 0) };
  }

  private layOut(rank: number): RankPlan {
    const role = this.meaning.role(rank);
    const sharing = this.args.inPlace || !this.collective.allowsInPlace ? role.inPlace : undefined;
    const layouts = bufferLayouts(role, sharing);
    const [inputBuffer, outputBuffer] = [INPUT, OUTPUT].map((buffer) =>
      this.wholeBuffer(buffer, layouts[buffer] ?? NO_BLOCKS),
    );
    const [input, output] = arrange(inputBuffer, outputBuffer, sharing, rank);
    return {
      layouts,
      bufferBytes: [inputBuffer.bytes, outputBuffer.bytes],
      input,
      output,
      fills: role.input ? toFills(input.blocks(0, input.blockCount), role.input.leaf, role.input.offset) : [],
      wants: () => role.wants(output),
    };
  }

  largestBuffer(rank: number): number {
    if (this.meaning.largestBuffer) return this.meaning.largestBuffer(rank);
    const { input, output } = this.meaning.role(rank);
    return Math.max(extentBytes(input?.layout ?? NO_BLOCKS), extentBytes(output ?? NO_BLOCKS));
  }

  call(rank: number, { input, output }: RankPlan, scratch: Scratch): Call {
    const { ranks, root, commutative, ranksPerNode, machine, dims, elementBytes } = this.calledBy(rank).args;
    const own = elementBytes === this.args.elementBytes ? scratch : typedScratch(scratch, elementBytes);
    return {
      rank,
      size: smallInteger(ranks),
      root: smallInteger(root),
      input,
      output,
      commutative,
      ranksPerNode: smallInteger(ranksPerNode),
      dims,
      machine,
      scratch: own,
    };
  }

  /** The root's arguments, for rules and formulas that look at a call without running it. */
  get rootCall(): Call {
    if (this.overridden.has(this.args.root)) return new Plan(this.name, this.args).rootCall;
    return this.call(this.args.root, this.rank(this.args.root), () => {
      throw new Error('A call that is only looked at has no memory');
    });
  }

  private wholeBuffer(buffer: number, layout: Layout): Span {
    const span =
      this.spans[buffer].get(layout) ??
      new Span(buffer, 0, extentBytes(layout), this.args.elementBytes, layout);
    this.spans[buffer].set(layout, span);
    return Span.share(span);
  }
}

function bufferLayouts({ input, output }: Role, sharing: Role['inPlace']): RankPlan['layouts'] {
  if (!sharing) return [input?.layout, output];
  if (sharing === 'output-is-own-block') return [input?.layout, undefined];
  return [undefined, sharing === 'output-starts-input' ? input?.layout : output];
}

function arrange(input: Span, output: Span, sharing: Role['inPlace'], rank: number): [Span, Span] {
  switch (sharing) {
    case undefined:
      return [input, output];
    case 'same':
      return [output, output];
    case 'input-is-own-block':
      return [output.block(rank), output];
    case 'output-is-own-block':
      return [input, input.block(rank)];
    case 'output-starts-input':
      return [output, output.slice(0, output.block(rank).count)];
  }
}
