import { NIL, Pool } from './pool.ts';

export const LOWER = 0;
export const HIGHER = 1;

// An interval's floats and cells. Then those of a map's head, the record that owns its intervals.
const START = 0;
const SECOND = 1;
const FIRST = 4;
const NEIGHBOURS = 5;
const CHILDREN = 7;
const SIZE = 0;
const ROOT = 2;
const FINGER = 3;
const ENDS = 4;

/** Strided spans skip some intervals at a time, and walking past those is quicker than a jump. */
const LONGEST_WALK = 32;

/**
 * Any number of maps, each a row of intervals that cover all positions from 0 on. An interval holds a pair of
 * numbers, of which the first is a 32-bit integer, and ends where the next one starts.
 *
 * Algorithms mostly work next to where they worked last. So a map keeps a finger on its latest interval, and each
 * interval is linked to its neighbours. The first and the last are at hand too, since rings wrap around. For other
 * jumps the intervals are also a splay tree.
 */
export class Intervals extends Pool {
  /** Where the interval that was last found ends. */
  foundEnd = Infinity;

  constructor() {
    super();
    // The last interval of every map is followed by NIL, and so has no end. NIL holds no pair.
    this.floats[NIL + START] = Infinity;
    this.floats[NIL + SECOND] = NaN;
  }

  /** A new map, of one interval. */
  makeMap(size: number, first: number, second: number): number {
    const map = this.take();
    const run = this.make(0, first, second);
    this.floats[(map >> 1) + SIZE] = size;
    const { ints } = this;
    ints[map + ROOT] = ints[map + FINGER] = ints[map + ENDS + LOWER] = ints[map + ENDS + HIGHER] = run;
    return map;
  }

  freeMap(map: number): void {
    for (let run = this.find(map, 0); run !== NIL; run = this.next(run)) this.free(run);
    this.free(map);
  }

  size(map: number): number {
    return this.floats[(map >> 1) + SIZE];
  }

  start(run: number): number {
    return this.floats[(run >> 1) + START];
  }

  end(run: number): number {
    return this.start(this.next(run));
  }

  first(run: number): number {
    return this.ints[run + FIRST];
  }

  second(run: number): number {
    return this.floats[(run >> 1) + SECOND];
  }

  previous(run: number): number {
    return this.ints[run + NEIGHBOURS + LOWER];
  }

  next(run: number): number {
    return this.ints[run + NEIGHBOURS + HIGHER];
  }

  /** The interval that holds `position`. It is valid until the next change. */
  find(map: number, position: number): number {
    const { ints, floats } = this;
    const run = ints[map + FINGER];
    if (position < floats[(run >> 1) + START])
      return this.seek(map, ints[run + NEIGHBOURS + LOWER], position);
    const next = ints[run + NEIGHBOURS + HIGHER];
    this.foundEnd = floats[(next >> 1) + START];
    return position < this.foundEnd ? run : this.seek(map, next, position);
  }

  protected holds(run: number, first: number, second: number): boolean {
    return this.ints[run + FIRST] === first && this.floats[(run >> 1) + SECOND] === second;
  }

  protected assign(run: number, first: number, second: number): void {
    this.floats[(run >> 1) + SECOND] = second;
    this.ints[run + FIRST] = first;
  }

  protected moveStart(run: number, start: number): void {
    this.floats[(run >> 1) + START] = start;
  }

  /** Makes an interval on one side of another, and puts the map's finger on it. */
  protected insert(
    map: number,
    beside: number,
    side: number,
    start: number,
    first: number,
    second: number,
  ): void {
    const run = this.make(start, first, second);
    const { ints } = this;
    const beyond = ints[beside + NEIGHBOURS + side];
    if (beyond === NIL) ints[map + ENDS + side] = run;
    ints[run + NEIGHBOURS + side] = beyond;
    ints[run + NEIGHBOURS + 1 - side] = beside;
    ints[beyond + NEIGHBOURS + 1 - side] = ints[beside + NEIGHBOURS + side] = run;
    ints[run + CHILDREN + side] = ints[beside + CHILDREN + side];
    ints[beside + CHILDREN + side] = ints[map + FINGER] = run;
  }

  /** Takes out an interval that is not the first of its map. The one before it grows. */
  protected remove(map: number, run: number): void {
    const { ints } = this;
    const start = this.start(run);
    this.splay(ints[map + ROOT], start);
    const previous = this.splay(ints[run + CHILDREN + LOWER], start);
    const next = this.next(run);
    if (next === NIL) ints[map + ENDS + HIGHER] = previous;
    ints[previous + CHILDREN + HIGHER] = ints[run + CHILDREN + HIGHER];
    ints[previous + NEIGHBOURS + HIGHER] = next;
    ints[next + NEIGHBOURS + LOWER] = ints[map + ROOT] = ints[map + FINGER] = previous;
    this.free(run);
  }

  private make(start: number, first: number, second: number): number {
    const run = this.take();
    const { ints } = this;
    this.moveStart(run, start);
    this.assign(run, first, second);
    ints[run + NEIGHBOURS + LOWER] = ints[run + NEIGHBOURS + HIGHER] = NIL;
    ints[run + CHILDREN + LOWER] = ints[run + CHILDREN + HIGHER] = NIL;
    return run;
  }

  private seek(map: number, neighbour: number, position: number): number {
    this.foundEnd = this.end(neighbour);
    const isThere = position < this.foundEnd && position >= this.start(neighbour);
    return (this.ints[map + FINGER] = (isThere ? neighbour : this.search(map, neighbour, position)) | 0);
  }

  private search(map: number, neighbour: number, position: number): number {
    let run = neighbour;
    const isNear = position - this.foundEnd < LONGEST_WALK * (this.foundEnd - this.start(run));
    for (let left = isNear ? LONGEST_WALK : 0; left > 0 && position >= this.foundEnd; left--)
      this.foundEnd = this.end((run = this.next(run)));
    return position >= this.foundEnd || position < this.start(run) ? this.jump(map, position) : run;
  }

  private jump(map: number, position: number): number {
    const { ints } = this;
    let run = ints[map + ENDS + LOWER];
    if (position >= this.end(run)) run = ints[map + ENDS + HIGHER];
    if (position < this.start(run)) run = ints[map + ROOT] = this.splay(ints[map + ROOT], position);
    this.foundEnd = this.end(run);
    return run;
  }

  /** -1 if the interval holds the position. */
  private sideToward(run: number, position: number): number {
    if (position < this.start(run)) return LOWER;
    return position >= this.end(run) ? HIGHER : -1;
  }

  /**
   * Sleator and Tarjan's top-down splay: brings the interval that holds `position`, or else the nearest, to the top
   * of a tree, and returns it. The two half-built trees hang from NIL.
   */
  private splay(root: number, position: number): number {
    const { ints } = this;
    let run = root;
    // The links at which the trees of lower and of higher intervals go on.
    let lowerEnd = NIL + CHILDREN + HIGHER;
    let higherEnd = NIL + CHILDREN + LOWER;
    for (let side = this.sideToward(run, position); side >= 0; side = this.sideToward(run, position)) {
      const child = ints[run + CHILDREN + side];
      if (child !== NIL && this.sideToward(child, position) === side) {
        ints[run + CHILDREN + side] = ints[child + CHILDREN + 1 - side];
        ints[child + CHILDREN + 1 - side] = run;
        run = child;
      }
      const onward = run + CHILDREN + side;
      if (ints[onward] === NIL) break;
      if (side === LOWER) {
        ints[higherEnd] = run;
        higherEnd = onward;
      } else {
        ints[lowerEnd] = run;
        lowerEnd = onward;
      }
      run = ints[onward];
    }
    ints[lowerEnd] = ints[run + CHILDREN + LOWER];
    ints[higherEnd] = ints[run + CHILDREN + HIGHER];
    ints[run + CHILDREN + LOWER] = ints[NIL + CHILDREN + HIGHER];
    ints[run + CHILDREN + HIGHER] = ints[NIL + CHILDREN + LOWER];
    return run;
  }
}
