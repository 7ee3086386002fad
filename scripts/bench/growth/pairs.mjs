// Finds and runs the two sizes at which a catalogue entry is compared.
import { pairs } from 'd3';
import { parseScenario, withPreset } from '../../../lib/index.js';
import { probe } from './probe.mjs';

/** The smaller run has about this much work, and the larger at least so many times as much. */
const SMALL_WORK = 4000;
const GROWTH = 10;
const RANKS_PER_NODE = 4;
const SEGMENT_BYTES = 65_536;
const FIRST_RANKS = [10, 30];
/** Elements for each rank. Whatever cuts its data into segments does so between these. */
const FIRST_BLOCKS = [2 ** 15, 2 ** 16, 2 ** 17];

const ANY_CALL = parseScenario({ collective: 'barrier', algorithms: ['linear'], ranks: 16 });
const { network, ranksPerNode } = withPreset(ANY_CALL, 'gpu');

const powerOfTwo = (size) => 2 ** Math.round(Math.log2(size));
const fullNodes = (size) => 12 * Math.ceil(size / 12);
/** Some entries run only on some calls. The first kind has no power of two of ranks. */
const KINDS_OF_CALL = [
  { round: fullNodes },
  { round: powerOfTwo },
  { round: fullNodes, only: /^alltoall/, fields: { inPlace: true } },
  { round: fullNodes, only: / nccl:/, fields: { ranksPerNode: 1 } },
  { round: powerOfTwo, only: / nccl:/, fields: { network, ranksPerNode } },
];

const filled = (length, value) => Array.from({ length }, () => value);

function buildScenario({ collective, id, parameters }, ranks, block) {
  const choice = 'segmentBytes' in parameters ? { id, segmentBytes: SEGMENT_BYTES } : id;
  const scenario = { version: 2, collective, algorithms: [choice], ranks, ranksPerNode: RANKS_PER_NODE };
  if (collective === 'barrier') return scenario;
  if (collective === 'alltoallv') return { ...scenario, counts: filled(ranks, filled(ranks, block)) };
  if (/v$|^reduce_scatter$/.test(collective)) return { ...scenario, counts: filled(ranks, block) };
  return { ...scenario, count: /^(bcast|reduce|allreduce)$/.test(collective) ? ranks * block : block };
}

/** An axis is a way to grow a scenario: `build` makes the one of a size that `round` gave. */
async function runAt({ build, round }, size) {
  return { size: round(size), ...(await probe(build(round(size)))) };
}

async function runAll(axis, sizes) {
  const points = [];
  for (const size of sizes) points.push(await runAt(axis, size));
  return points;
}

/** The size that has so much work, by a power law through the latest run and one that is well apart from it. */
function predictSize(points, work) {
  const last = points.at(-1);
  const other = points.findLast(({ size }) => Math.max(size / last.size, last.size / size) >= 1.4);
  const exponent = Math.log(last.work / other.work) / Math.log(last.size / other.size);
  return last.size * (work / last.work) ** (1 / Math.max(1, exponent));
}

const hasTooManyMessages = ({ run }) => / messages\. /.test(run.problems[0]?.message);

/** `{ small, large, failure }`. The last is the first run on the way that is not correct, if there is one. */
async function growPair(axis, firstPoints) {
  const points = [...firstPoints];
  const failure = () => points.find(({ isCorrect }) => !isCorrect);
  // A first guess from tiny runs can be far too large, so it aims low.
  for (const work of [SMALL_WORK / 4, SMALL_WORK])
    if (!failure() && points.at(-1).work < work / 1.5)
      points.push(await runAt(axis, predictSize(points, work)));
  let small = points.at(-1);
  while (!failure() && points.at(-1).work < GROWTH * small.work) {
    const from = points.at(-1).size;
    let size = predictSize(points, 1.15 * GROWTH * small.work);
    while (axis.round(size) <= from) size *= 1.1;
    let next = await runAt(axis, size);
    const isCapped = next.isCorrect && next.work < 1.05 * points.at(-1).work;
    // A library may switch to an algorithm with far more messages, or cap its segments. Both sizes then stay below that.
    if (hasTooManyMessages(next) || isCapped) {
      while (hasTooManyMessages(next)) next = await runAt(axis, (size = Math.sqrt(size * from)));
      small = await runAt(axis, Math.max(2, predictSize(firstPoints, next.work / (1.3 * GROWTH))));
      return { small, large: next, failure: [small, next].find(({ isCorrect }) => !isCorrect) };
    }
    points.push(next);
  }
  return { small, large: points.at(-1), failure: failure() };
}

/** The first kind of call on which the entry runs its own program, or else the first on which it runs at all. */
async function chooseCalls(entry) {
  const tried = [];
  for (const { round, only = /./, fields } of KINDS_OF_CALL) {
    if (!only.test(`${entry.collective} ${entry.id}`)) continue;
    const build = (ranks, block = 1) => ({ ...buildScenario(entry, ranks, block), ...fields });
    const axis = { round, build };
    const points = await runAll(axis, FIRST_RANKS);
    const isCorrect = points.every((point) => point.isCorrect);
    if (isCorrect && (entry.kind === 'selector' || points.every(({ run }) => run.ran === entry.id)))
      return { axis, points };
    tried.push({ axis, points, isCorrect });
  }
  return tried.find(({ isCorrect }) => isCorrect) ?? tried.at(-1);
}

/** An entry grows by its ranks, and also by its count if that makes it send more messages. */
export async function* runPairs(entry) {
  const { axis, points } = await chooseCalls(entry);
  yield { by: 'ranks', ...(await growPair(axis, points)) };

  const byCount = { round: Math.round, build: (block) => axis.build(points[0].size, block) };
  const runs = await runAll(byCount, FIRST_BLOCKS);
  // A library that only switches to another algorithm shows a single rise.
  if (pairs(runs).every(([fewer, more]) => more.run.messages > 1.4 * fewer.run.messages))
    yield { by: 'count', ...(await growPair(byCount, runs)) };
}
