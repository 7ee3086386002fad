import { bands, byRanksAndSize, KiB, MiB } from '../../bands.ts';
import type { Rule } from '../../library.ts';
import { meanBlockBytes, ranks } from '../../quantities.ts';

const gatherBcast = 'default';
const bruck = 'bruck';
const ring = 'ring';
const neighbor = 'neighbor';
const two = 'two_proc';

/** Open MPI's fixed rules for allgatherv. SimGrid copies them, and gives each choice to an algorithm of its own. */
// prettier-ignore
export const ALLGATHERV_DECISION: Rule[] = [
  {
    when: [[ranks, '=', 2]],
    rules: bands(meanBlockBytes, [2 * KiB, ring], [4 * KiB, two], [8 * KiB, ring], two),
  },
  ...byRanksAndSize(
    meanBlockBytes,
    [8,
      [256, gatherBcast], [4 * KiB, neighbor], [8 * KiB, ring], [16 * KiB, neighbor],
      [256 * KiB, bruck], neighbor,
    ],
    [16, [KiB, gatherBcast], bruck],
    [32, [128, gatherBcast], [256 * KiB, bruck], ring],
    [64, [256, gatherBcast], [8 * KiB, bruck], ring],
    [128, [256, gatherBcast], [4 * KiB, bruck], ring],
    [256, [KiB, bruck], [64 * KiB, neighbor], ring],
    [512, [KiB, bruck], ring],
    [1024, [512, bruck], [KiB, gatherBcast], [4 * KiB, bruck], [MiB, neighbor], ring],
    [Infinity, [4 * KiB, bruck], neighbor],
  ),
];
