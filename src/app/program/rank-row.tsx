import { memo, useMemo, type JSX } from 'react';
import type { OutputLine } from '../../programs/program-log.ts';
import { counted } from '../../text/phrases.ts';
import { foldViews, isInUse } from '../../views/program/arrays.ts';
import { MOST_CALLS, rankHistory, type Activity } from '../../views/program/rank-state.ts';
import { setDisplay, useStore, type ShownRun } from '../shell/store.ts';
import { ArrayCells, rankStyle } from './array-cells.tsx';
import { siteFile, statementAt } from '../../views/program/files.ts';

const MOST_LINES = 200;

function Output({ lines, rank }: { lines: OutputLine[]; rank: number }): JSX.Element {
  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls.
    <section className="rank-output" aria-label={`Output of rank ${rank}`} tabIndex={0}>
      <pre>
        {lines.length > MOST_LINES && (
          <span className="muted">{counted(lines.length - MOST_LINES, 'earlier line')}…</span>
        )}
        {lines.slice(-MOST_LINES).map(({ text, isError }, index) => (
          <samp key={index} className={isError ? 'bad' : undefined}>
            {text}
          </samp>
        ))}
      </pre>
    </section>
  );
}

interface Props {
  run: ShownRun;
  rank: number;
  activity: Activity;
  /** The last step that is done. */
  step: number;
}

/** One rank: the call that it is in, its arrays, and what it has printed. */
export const RankRow = memo(function RankRow({ run, rank, activity, step }: Props): JSX.Element {
  const { recording, log, scenario } = run;
  const isSelected = useStore(({ display }) => display.rank === rank);
  const { lines, arrays } = useMemo(() => {
    if (!recording || !log) return { lines: [], arrays: [] };
    const history = rankHistory(recording, log, rank, step);
    return { lines: history.lines, arrays: foldViews(log.arrays, history.views) };
  }, [recording, log, rank, step]);
  const { kind, text, sites } = activity;
  return (
    <li className={`rank-row ${kind}`} aria-label={`Rank ${rank}`} aria-current={isSelected || undefined}>
      <div className="rank-name">
        <button
          type="button"
          style={rankStyle(rank, scenario.ranks)}
          title="Follow this rank in the source"
          aria-pressed={isSelected}
          onClick={() => setDisplay({ rank: isSelected ? undefined : rank })}
        >
          Rank {rank}
        </button>
        <p>{text}</p>
      </div>
      <div className="rank-state">
        {sites.slice(0, MOST_CALLS).map((site) => {
          const code = statementAt(scenario.algorithms[0], site);
          return (
            <code key={`${site.path}:${site.line}`} className="rank-call" title={code}>
              <span>
                {siteFile(site)} line {site.line}
              </span>{' '}
              {code}
            </code>
          );
        })}
        {arrays.length > 0 && (
          <div className="arrays">
            {arrays.map((array) => (
              <ArrayCells
                key={array.name}
                array={array}
                rank={rank}
                ranks={scenario.ranks}
                isInUse={isInUse(array, sites)}
              />
            ))}
          </div>
        )}
        {lines.length > 0 && <Output lines={lines} rank={rank} />}
      </div>
    </li>
  );
});
