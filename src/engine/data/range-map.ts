import { HIGHER, LOWER, Intervals } from './intervals.ts';
import { NIL } from './pool.ts';

export type RangeVisitor = (start: number, end: number, first: number, second: number) => void;
type PairVisitor = (...own: [...Parameters<RangeVisitor>, otherFirst: number, otherSecond: number]) => void;

/** Maps that give every whole position below their size a pair of numbers, in the fewest intervals. */
export class RangeMaps extends Intervals {
  set(map: number, start: number, end: number, first: number, second: number): void {
    if (start >= end) return;
    const stop = end < this.size(map) ? end : Infinity;
    const run = this.find(map, start);
    const keepsEdges =
      this.foundEnd === stop &&
      this.start(run) === start &&
      !this.holds(this.next(run), first, second) &&
      !this.holds(this.previous(run), first, second);
    if (keepsEdges) this.assign(run, first, second);
    else if (this.foundEnd > stop) this.setWithin(map, run, start, stop, first, second);
    else {
      if (this.foundEnd < stop) this.widen(map, run, stop);
      this.setToEnd(map, run, start, first, second);
    }
  }

  /** Sets a range that ends before its interval does. */
  private setWithin(
    map: number,
    run: number,
    start: number,
    end: number,
    first: number,
    second: number,
  ): void {
    if (this.holds(run, first, second)) return;
    if (this.start(run) < start) {
      this.insert(map, run, HIGHER, end, this.first(run), this.second(run));
      this.insert(map, run, HIGHER, start, first, second);
    } else {
      if (!this.holds(this.previous(run), first, second)) this.insert(map, run, LOWER, start, first, second);
      this.moveStart(run, end);
    }
  }

  /** Sets an interval from `start` to its end. */
  private setToEnd(map: number, run: number, start: number, first: number, second: number): void {
    const next = this.next(run);
    const joinsNext = this.holds(next, first, second);
    if (this.start(run) === start) {
      this.assign(run, first, second);
      if (joinsNext) this.remove(map, next);
      if (this.holds(this.previous(run), first, second)) this.remove(map, run);
    } else if (this.holds(run, first, second)) {
      if (joinsNext) this.remove(map, next);
    } else if (joinsNext) this.moveStart(next, start);
    else this.insert(map, run, HIGHER, start, first, second);
  }

  /** Lets an interval take in all that follows it up to `stop`. */
  private widen(map: number, run: number, stop: number): void {
    while (this.next(run) !== NIL && this.end(this.next(run)) <= stop) this.remove(map, this.next(run));
    if (this.end(run) < stop) this.moveStart(this.next(run), stop);
  }
}

/** One of those maps, for code that keeps a few of them. */
export class RangeMap {
  private readonly maps: RangeMaps;
  private readonly map: number;

  constructor(maps: RangeMaps, map: number) {
    this.maps = maps;
    this.map = map;
  }

  /** Maps that live and die together should share their `maps`. */
  static filled(size: number, first: number, second: number, maps = new RangeMaps()): RangeMap {
    return new RangeMap(maps, maps.makeMap(size, first, second));
  }

  get size(): number {
    return this.maps.size(this.map);
  }

  /** Whether it has more than so many intervals. */
  exceeds(runs: number): boolean {
    const { maps } = this;
    let run = maps.find(this.map, 0);
    for (let passed = 0; passed < runs && run !== NIL; passed++) run = maps.next(run);
    return run !== NIL;
  }

  /** Visits the intervals that meet [start, end), cut to it. */
  each(start: number, end: number, visit: RangeVisitor): void {
    const { maps, map } = this;
    for (let from = start; from < end;) {
      const run = maps.find(map, from);
      const to = Math.min(end, maps.foundEnd);
      visit(from, to, maps.first(run), maps.second(run));
      from = to;
    }
  }

  /** Visits the stretches in which neither this map nor another changes, with the pair of each. */
  compare(other: RangeMap, visit: PairVisitor): void {
    const { maps, size } = this;
    const theirs = other.maps;
    let run = maps.find(this.map, 0);
    let otherRun = theirs.find(other.map, 0);
    for (let from = 0, end = maps.end(run), otherEnd = theirs.end(otherRun); from < size;) {
      const to = Math.min(size, end, otherEnd);
      visit(from, to, maps.first(run), maps.second(run), theirs.first(otherRun), theirs.second(otherRun));
      if (to === end) end = maps.end((run = maps.next(run)));
      if (to === otherEnd) otherEnd = theirs.end((otherRun = theirs.next(otherRun)));
      from = to;
    }
  }

  set(start: number, end: number, first: number, second: number): void {
    this.maps.set(this.map, start, end, first, second);
  }

  /** Frees the map's intervals for other maps. The map must not be used afterwards. */
  release(): void {
    this.maps.freeMap(this.map);
  }
}
