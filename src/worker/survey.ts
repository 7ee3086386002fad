import { applicableChoices, rankAll, type Entrant } from '../analysis/ranking.ts';
import { planSweep } from '../analysis/sweep/plan.ts';
import { sweep, type SweepPoint } from '../analysis/sweep/sweep.ts';
import { paneLimits } from '../simulation/page-limits.ts';
import type { Job } from './protocol.ts';

const BATCH_MS = 120;

/** Hands on what a generator yields, a few times a second. */
async function inBatches<Item>(items: AsyncIterable<Item>, post: (batch: Item[]) => void): Promise<void> {
  let batch: Item[] = [];
  let due = performance.now() + BATCH_MS;
  for await (const item of items) {
    batch.push(item);
    if (performance.now() < due) continue;
    post(batch);
    batch = [];
    due = performance.now() + BATCH_MS;
  }
  post(batch);
}

/** Runs a sweep or a ranking, and posts its results as they come. */
export const survey: Job<'survey'> = async (request, post) => {
  if (request.kind === 'sweep') {
    const plan = await planSweep(request.sweep);
    post({ plan, total: plan.total });
    await inBatches<SweepPoint>(sweep(plan), (points) => post({ points, entrants: [] }));
  } else {
    const { scenario, libraries } = request;
    // The ranking runs beside the panes, and has the limits of one of them.
    const limits = paneLimits(Math.max(2, scenario.algorithms.length), scenario);
    post({ total: (await applicableChoices(scenario, { libraries })).length });
    await inBatches<Entrant>(rankAll(scenario, { libraries, limits }), (entrants) =>
      post({ points: [], entrants }),
    );
  }
};
