// The rows of the table that need no browser.
import { measureRun, mediansOf } from './measure.mjs';
import { measureSimGrid } from './simgrid.mjs';

export const YARDSTICK = { collective: 'allreduce', algorithms: ['ring'], ranks: 1024, count: 1024 };
const SWITCH = { model: 'flow', linkLatency: 1e-6, linkBandwidth: 1e9, topology: { kind: 'switch' } };
/** Rank counts at which the ring sends just under one and ten million messages. */
const GROWTH_RANKS = [707, 2236];
const LARGEST = [
  ['bcast', 'binomial'],
  ['allreduce', 'recursive-doubling'],
  ['allgather', 'bruck'],
];
/** The same time, but for the spread between runs. */
const NOISE = 1.1;

const times = (ratio) => `${ratio.toFixed(1)}×`;
const usage = ({ seconds, megabytes }) => `${seconds.toFixed(2)} s, ${Math.round(megabytes)} MB`;

export function* engineRows({ repeats, withSimGrid }) {
  const run = (changes, flags) => () => measureRun({ ...YARDSTICK, ...changes }, flags);
  const [fewer, more] = GROWTH_RANKS.map((ranks) => run({ ranks, count: ranks }));
  const { simGrid, yardstick, huge, unequal, flow, metrics, small, large, ...largest } = mediansOf(repeats, {
    ...(withSimGrid && { simGrid: () => measureSimGrid(YARDSTICK.ranks) }),
    yardstick: run({}),
    huge: run({ count: 2 ** 37 }),
    unequal: run({ count: 1500 }),
    flow: run({ network: SWITCH }),
    metrics: run({}, ['--metrics']),
    small: fewer,
    large: more,
    ...Object.fromEntries(
      LARGEST.map(([collective, id]) => [
        `${collective} ${id}`,
        run({ collective, algorithms: [id], ranks: 65_536 }),
      ]),
    ),
  });

  const simGridSeconds = simGrid?.seconds;
  const againstSimGrid = (what, measured, least) => ({
    what,
    measured:
      usage(measured) + (simGridSeconds ? `; ${times(simGridSeconds / measured.seconds)} as fast` : ''),
    ...(least && { target: `${least}× as fast as SimGrid` }),
    ...(least && simGridSeconds && { met: simGridSeconds / measured.seconds >= least }),
  });

  const againstYardstick = (what, measured, most) => ({
    what,
    measured: `${usage(measured)}; ${times(measured.seconds / yardstick.seconds)} the yardstick`,
    ...(most && { target: `At most ${most}×`, met: measured.seconds <= most * yardstick.seconds }),
  });

  yield {
    what: 'The yardstick in SimGrid',
    measured: simGrid ? `${simGridSeconds.toFixed(1)} s` : 'Not run',
  };
  yield againstSimGrid('The yardstick, alpha-beta', yardstick, 25);
  yield {
    what: 'Its memory',
    measured: `${Math.round(yardstick.megabytes)} MB`,
    target: 'At most 400 MB',
    met: yardstick.megabytes <= 400,
  };
  yield againstSimGrid('The same with unequal messages (count 1,500)', unequal);
  yield againstSimGrid('The yardstick, flow on a switch', flow, 5);

  const growth = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  yield {
    what: 'From 1 to 10 million messages',
    measured: `${usage(small)} to ${usage(large)}; ${growth.map(times).join(' and ')}`,
    target: 'At most 13×',
    met: growth.every((ratio) => ratio <= 13),
  };
  yield againstYardstick('The yardstick with 1 TiB a rank', huge, NOISE);

  for (const [name, measured] of Object.entries(largest))
    yield againstYardstick(`${name} on 65,536 ranks`, measured, 3);
  yield againstYardstick('The yardstick with --metrics', metrics);
}
