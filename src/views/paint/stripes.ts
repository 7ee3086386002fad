import { range } from 'd3';
import type { Box, Shape } from './scene.ts';
import { rectShape } from './shapes.ts';
import { mixColours, rankColour, type Theme } from './theme.ts';

type RankRanges = readonly [first: number, end: number][];

/** A thinner stripe looks pale, since it shares its pixels with the background. */
const NARROWEST_STRIPE = 1.75;
/** From this width on, a slot has a gap beside it and shows while it is empty. */
const WIDE_SLOT = 5;
const TINT = { least: 0.16, most: 0.8, steps: 16 };

/** By theme and a rank's colour: its tint at each step. */
const tints = { light: new Map<string, string[]>(), dark: new Map<string, string[]>() };

export function countRanks(contributors: RankRanges): number {
  return contributors.reduce((sum, run) => sum + run[1] - run[0], 0);
}

/** The rank at a share of the way through the contributors. A range round the end of a ring counts as one. */
function contributorAt(contributors: RankRanges, ranks: number, share: number): number {
  let left = Math.floor(share * countRanks(contributors));
  const wraps = contributors.length === 2 && contributors[0][0] === 0 && contributors[1][1] === ranks;
  for (const [first, end] of wraps ? contributors.toReversed() : contributors) {
    if (left < end - first) return first + left;
    left -= end - first;
  }
  return 0;
}

/** What lies behind the stripes. Where they are thin it takes their colour, so that it never looks like an empty cell. */
export function stripeGround(width: number, contributors: RankRanges, ranks: number, theme: Theme): string {
  if (width / ranks >= WIDE_SLOT) return theme.empty;
  const { fill } = rankColour(contributorAt(contributors, ranks, 0.5), ranks);
  // Behind a gauge it also deepens with each contributor, so that progress shows from afar.
  const step =
    width / ranks < NARROWEST_STRIPE ? Math.ceil((TINT.steps * countRanks(contributors)) / ranks) : 0;
  const strength = TINT.least + (TINT.most - TINT.least) * (step / TINT.steps);
  let known = tints[theme.name].get(fill);
  if (!known) tints[theme.name].set(fill, (known = []));
  return (known[step] ??= mixColours(theme.surface, fill, strength));
}

/** With no room for a slot a rank, the stripes close up into a bar that grows with their number. */
function gauge({ x, y, width, height }: Box, contributors: RankRanges, ranks: number): Shape[] {
  const filled = Math.max(Math.min(NARROWEST_STRIPE, width / 2), (width * countRanks(contributors)) / ranks);
  const count = Math.max(1, Math.floor(filled / NARROWEST_STRIPE));
  return range(count).map((index) =>
    rectShape(
      // Each reaches under the later ones, so that no seam shows.
      { x: x + (filled * index) / count, y, width: filled * (1 - index / count), height },
      0,
      rankColour(contributorAt(contributors, ranks, (index + 0.5) / count), ranks).fill,
    ),
  );
}

export function slotBox(box: Box, rank: number, ranks: number): Box {
  const slot = box.width / ranks;
  const gap = slot >= WIDE_SLOT ? 1 : 0;
  return { x: box.x + rank * slot + gap / 2, y: box.y, width: slot - gap, height: box.height };
}

/** Each contributor has its own slot, so position tells them apart as well as colour. `vacant` fills the other slots. */
export function stripeShapes(box: Box, contributors: RankRanges, ranks: number, vacant?: string): Shape[] {
  if (box.width / ranks < NARROWEST_STRIPE) return gauge(box, contributors, ranks);
  const isWide = box.width / ranks >= WIDE_SLOT;
  return range(ranks).flatMap((rank) => {
    const isIn = contributors.some(([first, end]) => first <= rank && rank < end);
    const fill = isIn ? rankColour(rank, ranks).fill : isWide && vacant;
    return fill ? rectShape(slotBox(box, rank, ranks), isWide ? 2 : 0, fill) : [];
  });
}
