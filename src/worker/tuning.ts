import { planSweep } from '../analysis/sweep/plan.ts';
import { tuningRequest } from '../analysis/tuning/tuning.ts';
import { writeRules } from '../formats/openmpi-rules.ts';
import type { Job } from './protocol.ts';

/** Finds Open MPI's fastest algorithms, and writes them as a rules file. */
export const tune: Job<'tune'> = async ({ scenario, reorder }, onProgress) => {
  const plan = await planSweep(await tuningRequest(scenario));
  return writeRules(plan, [], { reorder, onProgress });
};
