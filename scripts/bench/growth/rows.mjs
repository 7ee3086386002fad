// Runs every catalogue entry at one size and at ten times its work, and lists those whose cost grows faster.
import { max } from 'd3';
import { catalogue } from '../../../lib/index.js';
import { runPairs } from './pairs.mjs';
import { measureLivePeak, probe } from './probe.mjs';

/** Caches and the collector make a large run dearer for each message, by up to about this much. */
const SLACK = 2.5;
/** Less than this cannot be told from noise. */
const FLOOR = { seconds: 0.004, megabytes: 1 };
const REPEATS = 3;

const nameEntry = ({ collective, id }) => `${collective} ${id}`;

/** Whatever a message, a rank and a block each cost, a sum of the three grows no faster than the fastest of them. */
function outgrows(what, { small, large }) {
  const growth = max(Object.keys(small.parts), (part) => large.parts[part] / (small.parts[part] || 1));
  return large[what] > SLACK * growth * Math.max(small[what], FLOOR[what]);
}

async function timeAgain(point) {
  point.seconds = Math.min(point.seconds, (await probe(point.scenario)).seconds);
}

/**
 * Compiling and noise only add time, so the least of a few runs is nearest to the truth. A slow small run would hide
 * a fault, so that one is always repeated.
 */
async function confirm({ small, large }) {
  await timeAgain(small);
  for (let left = REPEATS; left > 0 && outgrows('seconds', { small, large }); left--) {
    await timeAgain(large);
    await timeAgain(small);
  }
  // The quick bound would favour the small run, so it starts from the floor.
  small.megabytes = 0;
  if (outgrows('megabytes', { small, large }) || outgrows('seconds', { small, large }))
    for (const point of [small, large])
      point.megabytes = await measureLivePeak(point.scenario, Math.round(large.work / point.work));
}

function describe({ scenario: { ranks }, run: { messages }, work, seconds, megabytes }) {
  return `${ranks} ranks, ${messages} messages, work ${work}: ${Math.round(1000 * seconds)} ms, ${Math.round(megabytes)} MB`;
}

/** `entries` is a pattern for the part of the catalogue to run, matched against names such as `allreduce ring`. */
export async function* growthRows({ entries = /./ }) {
  const chosen = catalogue.filter((entry) => entries.test(nameEntry(entry)));
  const [listed, unmeasured] = [new Set(), new Set()];
  for (const entry of chosen)
    for await (const { by, failure, ...pair } of runPairs(entry)) {
      const what = `${nameEntry(entry)}, by ${by}`;
      if (failure) {
        const [{ kind, message }] = failure.run.problems;
        // A run that passes the suite's limits, or is wrong, is no better than a slow one.
        const isUnfit = kind === 'precondition';
        (isUnfit ? unmeasured : listed).add(entry);
        yield {
          what,
          measured: `Not run on ${failure.scenario.ranks} ranks. ${message}`,
          met: isUnfit ? undefined : false,
        };
        continue;
      }
      await confirm(pair);
      if (!Object.keys(FLOOR).some((cost) => outgrows(cost, pair))) continue;
      listed.add(entry);
      yield { what, measured: `${describe(pair.small)}; ${describe(pair.large)}`, met: false };
    }
  yield {
    what: 'Entries whose time or memory grows faster than their work',
    measured: `${listed.size} of ${chosen.length}; ${unmeasured.size} cannot run at both sizes`,
    target: 'None',
    met: listed.size === 0,
  };
}
