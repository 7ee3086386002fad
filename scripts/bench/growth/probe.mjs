// Runs one scenario in this process, and measures it.
import { GCProfiler, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { max, pairs, range, sum } from 'd3';
import { LIMITS, simulate } from '../../../lib/index.js';

/** To start and verify a rank costs about as much as so many messages. */
const RANK_WORK = 12;
/** Far above any size that the suite aims at, so that a wrong guess ends soon. */
const MOST = { messages: 400_000, ranges: 1_000_000 };

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

/**
 * By their design, these move blocks that lie apart: p of them on every rank, however few the messages. So does every
 * alltoall, in which each block has an origin of its own. No order of a scratch buffer would help: a range holds data
 * that lay together in an input, and the peers alone decide which blocks a message must carry.
 */
const SCATTERING = [
  /^alltoall/,
  /^allgatherv? sparbit$/,
  /^(allgather|reduce_scatter\w*) (torus|nccl:pat)$/,
  /^reduce_scatter\w* (mpich:noncommutative|simgrid:mpich_noncomm)$/,
];

/** What a run has to pay for: its messages, its ranks, and the blocks where those lie apart. */
function countParts({ collective, ranks }, { ran, messages }) {
  const isScattering = SCATTERING.some((pattern) => pattern.test(`${collective} ${ran}`));
  return { messages, ranks, blocks: isScattering ? ranks ** 2 : 0 };
}

/** The heap and the typed arrays, in megabytes, before a run, after each collection during it, and at its end. */
async function watch(scenario) {
  const before = process.memoryUsage();
  const profiler = new GCProfiler();
  profiler.start();
  const start = process.cpuUsage();
  const [run] = (await simulate(scenario, { limits: { ...LIMITS, ...MOST } })).runs;
  const { user, system } = process.cpuUsage(start);
  const heaps = profiler.stop().statistics.map(({ afterGC }) => afterGC.heapStatistics);
  const bytes = [
    before.heapUsed + before.external,
    ...heaps.map((heap) => heap.usedHeapSize + heap.externalMemory),
    (heaps.at(-1)?.usedHeapSize ?? before.heapUsed) + process.memoryUsage().external,
  ];
  return { run, seconds: (user + system) / 1e6, held: bytes.map((value) => value / 1e6) };
}

/** `megabytes` is a quick bound from above: all that outlived a collection, whether or not it was freed later. */
export async function probe(scenario) {
  const { run, seconds, held } = await watch(scenario);
  const megabytes = sum(pairs(held), ([earlier, later]) => Math.max(0, later - earlier));
  const isCorrect = run.verdict === 'correct';
  const parts = countParts(scenario, run);
  const work = parts.messages + RANK_WORK * parts.ranks + parts.blocks;
  return { scenario, run, isCorrect, parts, work, seconds, megabytes };
}

/**
 * The most megabytes that a run keeps alive. It makes every collection a full one, which is slow. A short run meets
 * few collections, so it can be repeated to be caught at more moments.
 */
export async function measureLivePeak(scenario, repeats = 1) {
  setFlagsFromString('--gc-global');
  collectGarbage();
  // Typed arrays are let go only at the next collection.
  collectGarbage();
  const { held } = await watch({ ...scenario, algorithms: range(repeats).map(() => scenario.algorithms[0]) });
  setFlagsFromString('--no-gc-global');
  return max(held) - held[0];
}
