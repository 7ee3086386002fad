import { transfer } from 'comlink';
import { transferables, type Trace } from '../engine/index.ts';
import { buildPlan } from '../scenario/scenario.ts';
import { nearestWorkingRanks } from '../simulation/nearest.ts';
import { isPastLimit, paneLimits } from '../simulation/page-limits.ts';
import { leastSize } from '../simulation/refusal.ts';
import type { Selection } from '../simulation/selection.ts';
import { runChoice, type Observer } from '../simulation/simulate.ts';
import { markedPath } from '../views/model/record.ts';
import { collectGarbage } from './garbage.ts';
import type { About, Batch, JobRequest, RunEnd } from './protocol.ts';

/** Most runs end within the first interval and arrive whole, to be drawn once. */
const FIRST_BATCH_MS = 100;
/** The page redraws for each batch, so the intervals grow: by then it has plenty to play. */
const INTERVAL_GROWTH = 3;
const LONGEST_INTERVAL_MS = 2000;
/** The page takes a batch in at one go, and must not stall on it. Until then both threads hold a copy. */
const MOST_EVENTS = 600_000;
/** A write takes as much memory as so many events. */
const EVENTS_A_WRITE = 4;
/** So many events, over all panes, fit beside a large run whose worker has yet to stop. */
const MOST_EVENTS_IN_A_CROWD = 3_000_000;
const LONG_RUN_MESSAGES = 100_000;

function describeSelection(selection: Selection | undefined): About | undefined {
  if (!selection) return undefined;
  const { ran, reasons, parameters, phases, isTextbookProgram, library, textbook } = selection;
  const idea = isTextbookProgram ? textbook?.idea : library?.summary;
  return { ran, reasons, parameters, phases, isTextbookProgram, library, textbookId: textbook?.id, idea };
}

/** Runs a request and reports its trace in batches of whole steps as it grows. */
export async function stream(
  { scenario, panes, crowdedMs = 0 }: JobRequest<'run'>,
  report: (batch: Batch) => void,
  now = (): number => performance.now(),
): Promise<RunEnd> {
  let selection: Selection | undefined;
  let expected = 0;
  let due = Infinity;
  let posted = 0;
  let rows = 0;
  const roomAt = now() + crowdedMs;
  let interval = FIRST_BATCH_MS;
  const takeBatch = (trace: Trace, isOver = false): Batch => {
    const batch = trace.takeBatch(isOver);
    const sent = trace.messages.length;
    const share = expected > 0 && sent <= expected ? sent / expected : undefined;
    posted = trace.events.length;
    interval = Math.min(LONGEST_INTERVAL_MS, interval * INTERVAL_GROWTH);
    due = now() + interval;
    return transfer({ batch, about: describeSelection(selection), share }, transferables(batch));
  };
  const observer: Observer = {
    onStart: (selected) => {
      selection = selected;
      expected = leastSize(buildPlan(scenario), selected).messages;
      due = now() + FIRST_BATCH_MS;
    },
    onStep: (trace) => {
      // Checking and timing take a while, so the last step does not wait for them.
      const isLast = expected > LONG_RUN_MESSAGES && trace.messages.length === expected;
      const waiting = trace.events.length - posted + EVENTS_A_WRITE * trace.writes.length;
      if (!isLast && now() < due && waiting <= MOST_EVENTS) return;
      report(takeBatch(trace));
      rows += waiting;
      // Timing takes the most memory.
      if (isLast && expected > limits.messages / 2) collectGarbage();
      // A large run grows no further until ended workers are gone. It has no way to sleep.
      if (rows * panes > MOST_EVENTS_IN_A_CROWD) while (now() < roomAt);
    },
  };
  const limits = paneLimits(panes, scenario);
  const run = await runChoice(scenario, scenario.algorithms[0], { metrics: true, limits }, observer);
  const { result, trace, timing } = run;
  if (isPastLimit(result))
    result.problems[0].message += `${panes > 1 ? ' Runs side by side share the limits.' : ''} The command collex allows larger runs.`;
  const last = trace && takeBatch(trace, true);
  const moved = timing
    ? [timing.rankEnd, timing.eventStart, timing.messageStart, timing.messageEnd].map(
        ({ buffer }) => buffer as ArrayBuffer,
      )
    : [];
  const worksOnRanks =
    result.problems[0]?.kind === 'precondition' ? await nearestWorkingRanks(scenario) : undefined;
  return transfer(
    {
      last,
      result,
      timing,
      path: markedPath(scenario, run),
      worksOnRanks,
      log: run.log,
      about: describeSelection(run.selection),
    },
    [...moved, ...(last ? transferables(last.batch) : [])],
  );
}
