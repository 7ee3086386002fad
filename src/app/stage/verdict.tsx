import { Check, Info, LoaderCircle, TriangleAlert, X } from 'lucide-react';
import { createContext, use, type JSX } from 'react';
import { isProgram } from '../../scenario/scenario.ts';
import type { Verdict } from '../../simulation/result.ts';
import { counted, grouped } from '../../text/phrases.ts';
import { currentRun } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';

const FAULTS: Record<Exclude<Verdict, 'correct'>, string> = {
  wrong: 'Wrong result',
  deadlock: 'Deadlock',
  mismatch: 'Mismatched calls',
  failed: 'Failed',
  refused: 'Not run',
};

/** What to say in place of "Correct", on a page for which a correct run is not enough. */
export const Caveat = createContext<string | undefined>(undefined);

function everyRank(ranks: number): string {
  if (ranks === 1) return '1 rank';
  return ranks === 2 ? 'both ranks' : `all ${grouped(ranks)} ranks`;
}

export function VerdictBadge({ pane }: { pane: number }): JSX.Element {
  const run = useStore((state) => currentRun(state, pane));
  const caveat = use(Caveat);
  if (run?.error)
    return (
      <output className={run.isCancelled ? 'badge' : 'badge bad'} aria-label="Verdict">
        <X /> {run.isCancelled ? 'Cancelled' : run.recording ? 'Stopped' : FAULTS.refused}
      </output>
    );
  const verdict = run?.result?.verdict;
  if (!run || !verdict)
    return (
      <output className="badge" aria-label="Verdict" aria-live="off">
        <LoaderCircle /> Running{run?.recording ? `: ${counted(run.recording.trace.steps, 'step')}` : ''}
      </output>
    );
  const where = everyRank(run.scenario.ranks);
  if (verdict === 'correct' && (caveat || isProgram(run.scenario)))
    return (
      <output className="badge" aria-label="Verdict">
        <Info />
        {caveat ?? `Ends on ${where}; result not checked`}
      </output>
    );
  // Check and the grader fail such a run, so it must not look like a pass.
  const warnings = run.result?.warnings.length ?? 0;
  if (verdict === 'correct' && warnings > 0)
    return (
      <output className="badge doubtful" aria-label="Verdict">
        <TriangleAlert /> Right result, but {counted(warnings, 'warning')}
      </output>
    );
  return (
    <output className={`badge ${verdict === 'correct' ? 'good' : 'bad'}`} aria-label="Verdict">
      {verdict === 'correct' ? <Check /> : <X />}
      {verdict === 'correct' ? `Correct on ${where}` : FAULTS[verdict]}
    </output>
  );
}
