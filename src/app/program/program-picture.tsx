import { range } from 'd3';
import { useEffect, type JSX } from 'react';
import { settledStep } from '../../views/paint/focus.ts';
import { arraysKey } from '../../views/program/arrays.ts';
import { PAGE_RANKS } from '../../views/program/rank-state.ts';
import { currentRun, panePlayhead } from '../runs/runs.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { notePicture } from '../stage/first-picture.ts';
import { RankRow } from './rank-row.tsx';
import { useActivities } from './use-activities.ts';
import './program.css';

/** Stands in for the buffers of a program with real values. */
export default function ProgramPicture({ pane }: { pane: number }): JSX.Element {
  const run = useStore((state) => state.runs[pane]);
  const step = useStore((state) => settledStep(panePlayhead(state, pane)));
  const activities = useActivities(run, pane);
  const isStale = useStore((state) => !currentRun(state, pane));
  useEffect(notePicture, []);
  if (!run || !hasOwnArrays(run.scenario)) return <div className="program-picture" />;
  const { ranks } = run.scenario;
  const key = arraysKey(run.log);
  return (
    <div className="program-picture" aria-busy={isStale}>
      <ol aria-label="Ranks of the program">
        {activities.map(([rank, activity]) => (
          <RankRow key={rank} run={run} rank={rank} activity={activity} step={step} />
        ))}
      </ol>
      <footer>
        {ranks > PAGE_RANKS && (
          <select
            className="control"
            aria-label="Ranks on screen"
            value={activities[0]?.[0]}
            onChange={({ target }) => setDisplay({ rank: Number(target.value) })}
          >
            {range(0, ranks, PAGE_RANKS).map((first) => (
              <option key={first} value={first}>
                Ranks {first} to {Math.min(ranks, first + PAGE_RANKS) - 1}
              </option>
            ))}
          </select>
        )}
        {key && <p className={run.log?.isCut ? 'doubtful' : 'muted'}>{key}</p>}
      </footer>
    </div>
  );
}
