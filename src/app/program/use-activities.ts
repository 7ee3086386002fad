import { range } from 'd3';
import { useMemo } from 'react';
import { rankActivity, ranksOnPage, type Activity } from '../../views/program/rank-state.ts';
import { panePlayhead } from '../runs/runs.ts';
import { useStore, type ShownRun } from '../shell/store.ts';

/** The ranks around the selected one, and what each does at the playhead. */
export function useActivities(run: ShownRun | undefined, pane: number): [rank: number, activity: Activity][] {
  const step = useStore((state) => panePlayhead(state, pane).step);
  const isDone = useStore((state) => panePlayhead(state, pane).progress === 1);
  const first = useStore(({ display }) => ranksOnPage(run?.scenario.ranks ?? 0, display.rank)[0]);
  return useMemo(() => {
    if (!run?.recording) return [];
    const { recording, result, scenario } = run;
    return range(...ranksOnPage(scenario.ranks, first)).map((rank) => [
      rank,
      rankActivity(recording, result?.problems ?? [], rank, { step, progress: isDone ? 1 : 0.5 }),
    ]);
  }, [run, step, isDone, first]);
}
