import { holdsData, INPUT, OUTPUT, reduce, Span, type Operation } from '../../../engine/index.ts';
import type { Combine } from '../mpi/data/operations.ts';
import { arrayName, packAll, packedBytes, unpackAll, type Region } from '../mpi/data/region.ts';
import type { Mirror, Rank } from '../mpi/rank.ts';
import { UNNAMED, type Part } from './areas.ts';
import { GARBAGE, type Codes } from './codes.ts';
import { Explainer } from './explainer.ts';
import type { Holdings, LocalSteps } from './holdings.ts';

/** An operation is tried on so many items, to see whether it is the scenario's. */
const SAMPLED_ITEMS = 16;

/**
 * Keeps a rank's buffers in the engine equal to its C memory. Before each call it has what the program has copied and
 * added since the last repeated on the engine, and after it writes what has arrived to C memory.
 */
export class AlgorithmMirror implements Mirror {
  /** Where the input and the output lie. */
  readonly addresses: number[];
  private readonly rank: Rank;
  private readonly codes: Codes;
  private readonly holdings: Holdings;
  private readonly explainer: Explainer;
  /** What the next operation reads. */
  private readonly sources: { regions: readonly Region[]; parts: Part[]; span: Span }[] = [];
  /** The places that receives are still to fill, and the parts behind them. */
  private readonly targets = new Map<Span, Part[]>();

  constructor(holdings: Holdings) {
    const { rank, setting } = holdings;
    this.rank = rank;
    this.codes = setting.codes;
    this.holdings = holdings;
    this.explainer = new Explainer(holdings);
    this.addresses = [INPUT, OUTPUT].map((buffer) => {
      const { size } = rank.session.machine.memory.contents(rank.index, buffer);
      const span = new Span(buffer, 0, size, setting.codes.format.bytes);
      const address = rank.memory.malloc(span.bytes);
      const parts = holdings.areas.cover(address, address + span.bytes);
      for (const [area] of parts) area.span = span;
      const data = holdings.evaluate(span);
      rank.memory.write(address, data);
      holdings.see(parts, span, data);
      return address;
    });
    // Otherwise a sum that starts from memory that nobody has cleared would pass.
    if (setting.reduces) rank.memory.space.fillWith(GARBAGE);
    rank.memory.space.watchWrites();
  }

  source(regions: readonly Region[]): Span {
    const [span, parts] = this.locate(regions);
    this.sources.push({ regions, parts, span });
    return span;
  }

  target(regions: readonly Region[]): Span {
    const [span, parts] = this.locate(regions);
    this.targets.set(span, parts);
    return span;
  }

  deliver(regions: readonly Region[], target: Span, bytes = target.bytes, combine?: Combine): void {
    const { codes, holdings } = this;
    const { memory } = this.rank;
    const filled = target.byteSlice(0, bytes);
    const data = holdings.evaluate(filled, combine);
    if (
      combine &&
      holdings.held(filled).some(([node]) => codes.isData(node)) &&
      !codes.isOperation(combine, Math.min(bytes, SAMPLED_ITEMS * (regions[0]?.type.sentBytes ?? 0)))
    )
      holdings.reportOperation('reduces the data with another operation or datatype');
    // These writes are not the program's own, and need no search.
    const written = memory.space.watchWrites();
    unpackAll(memory, regions, data);
    memory.space.watchWrites(written);
    holdings.see(this.targets.get(target) ?? [], filled, data);
    this.targets.delete(target);
    this.explainer.posted.delete(target);
  }

  *reduceLocally(left: Region, right: Region, combine: Combine): Generator<Operation, boolean, unknown> {
    const [a, b] = [left, right].map((region) => this.source([region]));
    yield* this.atCall(this.followSources());
    // With a plain operand, such as zeros to start from, the result is found like the program's own work.
    if ([a, b].some((span) => this.holdings.held(span).some(([node]) => !this.codes.isData(node))))
      return false;
    yield* this.atCall([reduce(a, b)]);
    this.deliver([right], this.target([right]), b.bytes, combine);
    return true;
  }

  /** Gives operations the line of the rank's latest call. */
  *atCall(operations: Iterable<Operation>): LocalSteps {
    for (const operation of operations) yield Object.assign({}, operation, { site: this.rank.siteText });
  }

  /** Repeats what the program has done to its heap, and to what the next operation reads. */
  *catchUp(): LocalSteps {
    yield* this.followHeap(...this.rank.memory.space.watchWrites());
    yield* this.followSources();
    for (const target of this.targets.keys()) this.explainer.posted.add(target);
  }

  /** After the function has returned: plain values in the output count as no data. */
  *finish(output: Span): LocalSteps {
    yield* this.followHeap(0, Infinity);
    for (const [node, , bytes, at] of this.holdings.held(output))
      if (holdsData(node) && !this.codes.isData(node))
        yield* this.holdings.unset(output.byteSlice(at, bytes));
  }

  private *followHeap(from: number, to: number): LocalSteps {
    const { areas } = this.holdings;
    for (const { start, bytes } of this.rank.memory.heap.liveBlocks(from, to)) {
      // A block is one area, however little of it has changed.
      areas.cover(start, start + bytes);
      for (const part of areas.cover(Math.max(start, from), Math.min(start + bytes, to)))
        yield* this.explainer.follow(part);
    }
  }

  private *followSources(): LocalSteps {
    for (const { regions, parts, span } of this.sources.splice(0)) {
      for (const part of parts) yield* this.explainer.follow(part);
      this.namePlain(regions, span);
    }
  }

  /** Gives the bytes of a message that are no data a name, so that they arrive too. */
  private namePlain(regions: readonly Region[], span: Span): void {
    const plain = this.holdings.held(span).filter(([node]) => !holdsData(node));
    if (plain.length === 0) return;
    const data = packAll(this.rank.memory, regions);
    for (const [, , bytes, at] of plain)
      this.holdings.fill(span.byteSlice(at, bytes), this.codes.namePlain(data.subarray(at, at + bytes)), 0);
  }

  /** A size is sent wider than it lies in memory, so it has no place in an area and goes by a buffer of its own. */
  private locate(regions: readonly Region[]): [Span, Part[]] {
    const { areas } = this.holdings;
    const used = regions.filter(({ sentBytes }) => sentBytes > 0);
    const name = (used[0] && arrayName(used[0])) ?? UNNAMED;
    if (used.some(({ type }) => type.bytes !== type.sentBytes))
      return [areas.newBuffer(name, packedBytes(used)), []];
    const parts = used.flatMap(({ start, end, arrayEnd = end, intervals }) => {
      const block = this.rank.memory.findBlock(start);
      areas.cover(block?.start ?? start, arrayEnd);
      return intervals.flatMap(([from, to]) => areas.cover(from, to));
    });
    // Its own object, since it is a key of `targets`.
    return [areas.span(parts, name).divided(undefined), parts];
  }
}
