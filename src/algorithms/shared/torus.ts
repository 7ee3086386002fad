import type { Span } from '../../engine/api.ts';
import type { Call, Sizes } from '../algorithm.ts';
import { squarestGrid } from '../allgather/grid.ts';
import { mod, upTo } from './arithmetic.ts';
import { evenParts } from './even-parts.ts';

/* The rounds of an allgather that uses every link of a torus. A reduce-scatter is the same, backwards. */

type Grid = Pick<Call, 'size' | 'ranksPerNode' | 'dims'>;

/** `length` ranks that are `stride` apart. */
interface Axis {
  length: number;
  stride: number;
}

/** A share of the data, which goes round a ring along each axis in turn. */
export interface Lane {
  /** The same on all ranks, and different for other lanes and grids. */
  name: string;
  axes: Axis[];
  direction: number;
  /** Its share of every block, as fractions. */
  from: number;
  to: number;
}

/** Round `index` of the `count` in which every lane goes along its axis number `stage`. */
export interface Round {
  stage: number;
  index: number;
  count: number;
}

/** A lane's share of `count` blocks from `first` on. A lane numbers the blocks with its first axis varying fastest. */
export type LaneData = (lane: Lane, first: number, count: number) => Span;

/** Two lanes end on each axis, one each way, so that no two need the same link. */
export function torusLanes({ size, ranksPerNode, dims }: Grid): Lane[] {
  const nodes = dims?.reduce((product, length) => product * length, 1) ?? 0;
  const fits = dims && nodes > 1 && nodes * ranksPerNode === size;
  const inNode = fits && ranksPerNode > 1 ? [{ length: ranksPerNode, stride: 1 }] : [];
  let next = fits ? ranksPerNode : 1;
  const axes = (fits ? dims : squarestGrid(size))
    .filter((length) => length > 1)
    .map((length) => ({ length, stride: (next *= length) / length }));
  // The last axis carries most, so the shares make every lane's last axis take equally
  // long. Along a side of two, both directions use one cable.
  const weights = axes.flatMap(({ length }) => {
    const weight = length > 2 ? length / (length - 1) : 1;
    return [weight, weight];
  });
  const before = (lane: number): number =>
    weights.slice(0, lane).reduce((sum, weight) => sum + weight, 0);
  const grid = axes.map(({ length }) => length).join();
  return upTo(weights.length).map((lane) => {
    const cut = Math.floor(lane / 2) + 1;
    return {
      name: `${lane} of ${grid}`,
      axes: [...axes.slice(cut), ...axes.slice(0, cut), ...inNode],
      direction: lane % 2 === 0 ? 1 : -1,
      from: before(lane) / before(weights.length),
      to: before(lane + 1) / before(weights.length),
    };
  });
}

export function torusRounds(lanes: Lane[]): Round[] {
  return upTo(lanes[0]?.axes.length ?? 0).flatMap((stage) => {
    const count = Math.max(...lanes.map(({ axes }) => axes[stage].length - 1));
    return upTo(count).map((index) => ({ stage, index, count }));
  });
}

/** Where a lane's share of `count` elements starts or ends. */
function cutAt(share: number, count: number, unit = 1): number {
  return share === 1 ? count : unit * Math.round(Math.floor(count / unit) * share);
}

/** A lane's share of a span, cut at multiples of `unit` elements. */
export function laneShare(span: Span, { from, to }: Lane, unit = 1): Span {
  const first = cutAt(from, span.count, unit);
  return span.slice(first, cutAt(to, span.count, unit) - first);
}

function gatherShares(vector: Span, lane: Lane, first: number, count: number): Span {
  const [head, ...rest] = upTo(count).map((offset) => {
    let [owner, place] = [0, first + offset];
    for (const { length, stride } of lane.axes) {
      owner += (place % length) * stride;
      place = Math.floor(place / length);
    }
    return laneShare(vector.block(owner), lane);
  });
  return head.concat(...rest);
}

/** All ranks ask for the same shares of the same span, so each is worked out once: by lane, count and first block. */
const gathered = new WeakMap<Span, Map<string, Map<number, Span>>>();

/** For a vector in which block r belongs to rank r. */
export function ownedBlocks(vector: Span): LaneData {
  const byLane = gathered.get(vector) ?? new Map<string, Map<number, Span>>();
  gathered.set(vector, byLane);
  return (lane, first, count) => {
    let known = byLane.get(lane.name);
    if (!known) byLane.set(lane.name, (known = new Map()));
    const key = count * vector.blockCount + first;
    let shares = known.get(key);
    if (!shares) known.set(key, (shares = gatherShares(vector, lane, first, count)));
    return shares;
  };
}

function placeOn({ length, stride }: Axis, rank: number): number {
  return Math.floor(rank / stride) % length;
}

/** The rank that a lane passes its data to in a round of the allgather, and the one that it gets data from. */
export function neighbours(
  rank: number,
  { axes, direction }: Lane,
  { stage }: Round,
): { next: number; previous: number } {
  const { length, stride } = axes[stage];
  const place = placeOn(axes[stage], rank);
  return {
    next: rank + (mod(place + direction, length) - place) * stride,
    previous: rank + (mod(place - direction, length) - place) * stride,
  };
}

/** Each member of a ring brings the blocks that the earlier axes gave it. These are of the one `back` places behind. */
function brought(
  rank: number,
  lane: Lane,
  stage: number,
  back: number,
  data: LaneData,
): Span {
  const { axes, direction } = lane;
  let [held, ring] = [1, 0];
  for (let earlier = 0; earlier < stage; earlier++) held *= axes[earlier].length;
  for (let later = axes.length - 1; later > stage; later--)
    ring = ring * axes[later].length + placeOn(axes[later], rank);
  const { length } = axes[stage];
  const member = mod(placeOn(axes[stage], rank) - back * direction, length);
  return data(lane, (ring * length + member) * held, held);
}

/** What a rank's lane passes on in a round of the allgather. */
export function passedBy(rank: number, lane: Lane, round: Round, data: LaneData): Span {
  const { stage, index, count } = round;
  const steps = lane.axes[stage].length - 1;
  if (steps === count) return brought(rank, lane, stage, index, data);
  // A short ring spreads its steps over all the rounds of the longest, so that its links are as busy.
  const step = Math.floor((index * steps) / count);
  const first = (index * steps) % count;
  const end = first + steps;
  const own = evenParts(
    brought(rank, lane, stage, step, data),
    count,
    first,
    Math.min(end, count),
  );
  if (end <= count) return own;
  return own.concat(
    evenParts(brought(rank, lane, stage, step + 1, data), count, 0, end - count),
  );
}

/** How many messages a rank sends in the allgather. */
export function torusMessages({ p, ranksPerNode, dims }: Sizes): number {
  const lanes = torusLanes({ size: p, ranksPerNode, dims });
  return lanes.length * torusRounds(lanes).length;
}

/** How many lanes get a share of a rank's block. */
export function filledLanes({ p, n, elementBytes, ranksPerNode, dims }: Sizes): number {
  const count = Math.floor(n / elementBytes / p);
  return torusLanes({ size: p, ranksPerNode, dims }).filter(
    ({ from, to }) => cutAt(to, count) > cutAt(from, count),
  ).length;
}

/** The shares of blocks that all ranks receive, each apart from the others. Whole blocks may lie together. */
export function scatteredShares(sizes: Sizes): number {
  const lanes = filledLanes(sizes);
  return lanes > 1 ? lanes * sizes.p * (sizes.p - 1) : 0;
}
