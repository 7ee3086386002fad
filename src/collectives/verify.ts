import {
  emptyBuffer,
  FIRST_RANK,
  holdsData,
  INPUT,
  MOST_LISTED,
  OUTPUT,
  ProblemList,
  RangeMaps,
  UNTOUCHED,
  type Expressions,
  type Memory,
  type Problem,
  type Range,
  type RangeMap,
  type Span,
  type WrongData,
} from '../engine/index.ts';
import { counted, listed, numbered } from '../text/phrases.ts';
import { Contributions } from './contributions.ts';
import { nameElements, nameOrigin, findOrigin } from './origin.ts';
import { toFills, type Plan, type RankPlan } from './plan.ts';

/** In a map of what is required, a node below zero stands for the reduction of that many ranks. */
const ANYTHING = -(2 ** 30);
const TERMS_NAMED = 16;

/** A node and the offset in it. */
type NodeOffset = [node: number, offset: number];
type Fault = [kind: string, describe: () => string];

/** What each byte of a rank's input and output buffers must hold at the end. */
export function requiredContents(
  { bufferBytes, fills, input, output, wants }: RankPlan,
  maps = new RangeMaps(),
): RangeMap[] {
  const required = bufferBytes.map((bytes) => emptyBuffer(bytes, maps));
  function demand(span: Span, node: number, offset: number): void {
    if (span.parts === undefined) demandRange(span, node, offset);
    else for (const fill of toFills(span, node, offset)) demandRange(fill, node, fill.offset);
  }
  function demandRange({ buffer, start, bytes }: Range, node: number, offset: number): void {
    required[buffer].set(start, start + bytes, node, offset - start);
  }
  const results = wants();
  for (const fill of fills) demandRange(fill, fill.node, fill.offset);
  // An in-place call may overwrite its input, but not on a rank that gets no result: rank 0 of an exscan.
  const isInPlace = input.buffer === OUTPUT;
  if (isInPlace && results) demand(input.blocks(0, input.blockCount), ANYTHING, 0);
  if (!isInPlace && !results) demand(output, ANYTHING, 0);
  for (const want of results ?? []) demand(want.span, 'leaf' in want ? want.leaf : -want.ranks, want.offset);
  return required;
}

/** Compares values with what the collective requires, and describes the difference. */
export class Judge {
  readonly contributions: Contributions;
  private readonly plan: Plan;
  private readonly expressions: Expressions;

  constructor(plan: Plan, expressions: Expressions) {
    this.plan = plan;
    this.expressions = expressions;
    this.contributions = new Contributions(expressions);
  }

  accepts(wanted: number, wantedOffset: number, node: number, offset: number): boolean {
    if (wanted === ANYTHING) return true;
    if (wanted >= 0) return node === wanted && (node === UNTOUCHED || offset === wantedOffset);
    return offset === wantedOffset && this.contributions.isFirst(node, -wanted, !this.plan.args.commutative);
  }

  /** Names the fault in a value that was not accepted. */
  fault(buffer: number, wanted: NodeOffset, found: NodeOffset): Fault {
    if (buffer === INPUT)
      return [
        'input-changed',
        () => `was overwritten with ${this.name(found)}, but the input must stay as it was`,
      ];
    if (this.plan.name === 'exscan' && holdsData(wanted[0]))
      return [
        'input-changed',
        () =>
          `was overwritten with ${this.name(found)}, but in place it must stay as it was, since this rank gets no result`,
      ];
    if (wanted[0] === UNTOUCHED)
      return ['stray-write', () => `lies outside the result, but was overwritten with ${this.name(found)}`];
    if (!holdsData(found[0]))
      return ['missing-data', () => `should hold ${this.name(wanted)}, but holds no data`];
    if (wanted[0] >= 0)
      return ['misplaced-data', () => `should hold ${this.name(wanted)}, but holds ${this.name(found)}`];
    return this.reductionFault(wanted, found);
  }

  /** The facts behind a fault. */
  contrast(wanted: NodeOffset, found: NodeOffset): Omit<WrongData, 'cell'> {
    const names = {
      expected: wanted[0] === UNTOUCHED ? 'nothing' : this.name(wanted),
      found: found[0] === UNTOUCHED ? 'nothing' : this.name(found),
    };
    if (wanted[0] >= 0 || !holdsData(found[0])) return names;
    const count = -wanted[0];
    const { ranks, doubled, ordered, aligned, hasUnset } = this.contributions.tally(found[0]);
    const terms = this.expressions.terms(found[0], MOST_LISTED).filter(({ leaf }) => holdsData(leaf));
    const flaws = [
      doubled.length > 0 && `with ${numbered('rank', doubled)} more than once`,
      hasUnset && 'with unset data',
      (!aligned || found[1] !== wanted[1]) && 'from other positions of the inputs',
      !ordered &&
        doubled.length === 0 &&
        !this.plan.args.commutative &&
        `in the order ${this.order(found[0])}`,
    ].filter(Boolean);
    const isLone = this.expressions.isLeaf(found[0]);
    return {
      ...names,
      ...(!isLone &&
        ranks.length > 0 && { found: [`the reduction of ${numbered('rank', ranks)}`, ...flaws].join(', ') }),
      missing: absent(ranks, count).slice(0, MOST_LISTED),
      doubled: doubled.slice(0, MOST_LISTED),
      extra: ranks.filter((rank) => rank >= count).slice(0, MOST_LISTED),
      order: terms.map(({ leaf }) => leaf - FIRST_RANK),
    };
  }

  private reductionFault(wanted: NodeOffset, found: NodeOffset): Fault {
    const count = -wanted[0];
    const { ranks, doubled, aligned, hasUnset } = this.contributions.tally(found[0]);
    const extra = ranks.filter((rank) => rank >= count);
    if (hasUnset) return ['missing-data', () => 'was reduced with memory that nobody had set'];
    if (doubled.length > 0)
      return ['doubled-contribution', () => `counts ${numbered('rank', doubled)} more than once`];
    if (extra.length > 0)
      return [
        'extra-contribution',
        () => `should hold ${this.name(wanted)}, but includes ${numbered('rank', extra)}`,
      ];
    if (ranks.length < count)
      return [
        'missing-contribution',
        () => `lacks the contribution of ${numbered('rank', absent(ranks, count))}`,
      ];
    if (!aligned || found[1] !== wanted[1])
      return ['misplaced-data', () => 'combines elements from other positions of the inputs'];
    return [
      'operand-order',
      () =>
        `combines the ranks in the order ${this.order(found[0])}, but the operation does not commute and needs rank order`,
    ];
  }

  /** The ranks of a reduction from left to right. Of a long one, a stretch in which they are out of order. */
  private order(node: number): string {
    const ranks = this.expressions
      .terms(node, this.plan.args.ranks)
      .filter(({ leaf }) => holdsData(leaf))
      .map(({ leaf }) => leaf - FIRST_RANK);
    const descent = ranks.findIndex((rank, index) => rank < ranks[index - 1]);
    const first = descent < TERMS_NAMED ? 0 : descent - TERMS_NAMED / 2;
    const end = first + TERMS_NAMED;
    return [
      ...(first > 0 ? ['…'] : []),
      ...ranks.slice(first, end),
      ...(end < ranks.length ? ['…'] : []),
    ].join(', ');
  }

  private name([node, offset]: NodeOffset): string {
    if (node < 0) return `the reduction of ${node === -1 ? 'rank 0' : `ranks 0–${-node - 1}`}`;
    if (!holdsData(node)) return 'unset data';
    if (!this.expressions.isLeaf(node))
      return `a reduction of ${listed(this.expressions.terms(node, 4).map(({ leaf, shift }) => this.name([leaf, offset + shift])))}`;
    const origin = findOrigin(this.plan, node, offset);
    const { elementBytes } = this.plan.args;
    const skipped = offset - origin.start;
    const from = skipped % elementBytes === 0 ? `element ${skipped / elementBytes}` : `byte ${skipped}`;
    // Where ranks disagree on sizes, the size tells one rank's idea of a block from another's.
    const showsSize =
      !origin.isMisfit && [...this.plan.overridden.keys()].some((rank) => !this.plan.fits(rank));
    const size = showsSize ? ` of ${counted((origin.end - origin.start) / elementBytes, 'element')}` : '';
    return nameOrigin(this.plan, origin) + size + (skipped > 0 ? ` from ${from} on` : '');
  }
}

function absent(ranks: number[], count: number): number[] {
  const present = new Set(ranks);
  return Array.from({ length: count }, (_, rank) => rank).filter((rank) => !present.has(rank));
}

/** Checks every byte of every rank's input and output against the collective's definition. */
export function verify(plan: Plan, expressions: Expressions, memory: Memory): Problem[] {
  const judge = new Judge(plan, expressions);
  const problems = new ProblemList();

  function report(cell: WrongData['cell'], wanted: NodeOffset, found: NodeOffset): void {
    const { rank, buffer, offset, bytes } = cell;
    const [kind, describe] = judge.fault(buffer, wanted, found);
    const place = (): string =>
      `${buffer === INPUT ? 'input' : 'output'} at ${nameElements(offset, offset + bytes, plan.calledBy(rank).args.elementBytes)}`;
    problems.add(
      kind,
      rank,
      () => `Rank ${rank}’s ${place()} ${describe()}.`,
      () => ({ data: { cell, ...judge.contrast(wanted, found) } }),
    );
  }

  const maps = new RangeMaps();
  for (let rank = 0; rank < plan.args.ranks; rank++)
    requiredContents(plan.rank(rank), maps).forEach((required, buffer) => {
      required.compare(memory.contents(rank, buffer), (start, end, wanted, wantedShift, node, shift) => {
        if (!judge.accepts(wanted, start + wantedShift, node, start + shift))
          report(
            { rank, buffer, offset: start, bytes: end - start },
            [wanted, start + wantedShift],
            [node, start + shift],
          );
      });
      required.release();
    });
  return problems.toArray();
}
