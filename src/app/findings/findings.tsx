import type { JSX } from 'react';
import {
  OWN_SOURCE,
  type Endpoint,
  type Mismatch,
  type Problem,
  type Site,
  type WrongData,
} from '../../engine/index.ts';
import type { RunResult } from '../../simulation/simulate.ts';
import { capitalized, formatBytes, numbered } from '../../text/phrases.ts';
import { THEMES } from '../../views/paint/theme.ts';
import { waitCycleShapes } from '../../views/wait-cycle.ts';
import { SvgShapes } from '../ui/svg-shapes.tsx';
import { applyEdit } from '../controls/editing.ts';
import { seek, seekStep } from '../playback/playback.ts';
import { currentRun } from '../runs/runs.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { useTheme } from '../theme/theme.ts';
import { findRank } from '../stage/zooming.ts';
import './findings.css';

const MOST_ROWS = 12;
/** In place of the problem’s own message, which the drawing and the list repeat unless it tells of an order of matches. */
const CYCLE = 'These ranks wait for each other in a cycle, so none can go on.';
const CYCLE_SIDE = 112;

function where(site: Site | undefined): string {
  if (!site) return '';
  return site.path === OWN_SOURCE ? `line ${site.line}` : `${site.path.split('/').at(-1)}, line ${site.line}`;
}

function Action({ label, onClick }: { label: string; onClick: () => void }): JSX.Element {
  return (
    <button type="button" className="link" onClick={onClick}>
      {label}
    </button>
  );
}

function showRank(rank: number, step: number, pane: number): void {
  findRank(rank);
  if (step === Infinity) seek(step);
  else seekStep(step, pane);
}

function WrongCell({
  data: { cell, expected, found, cause },
  pane,
}: {
  data: WrongData;
  pane: number;
}): JSX.Element {
  const { rank, buffer, offset } = cell;
  const showCell = (): void => {
    showRank(rank, Infinity, pane);
    setDisplay({ view: 'buffers', cell: { rank, buffer, offset }, ...(buffer === 0 && { input: true }) });
  };
  return (
    <>
      <dl>
        <dt>Belongs there</dt>
        <dd>{expected}</dd>
        <dt>Is there</dt>
        <dd>{found}</dd>
      </dl>
      <div className="actions">
        <Action label="Show the cell" onClick={showCell} />
        {cause && (
          <Action
            label={`Go to the cause: ${[cause.step < 0 ? 'the start' : `step ${cause.step}`, `rank ${cause.rank}`, where(cause.site)].filter(Boolean).join(', ')}`}
            onClick={() => showRank(cause.rank, cause.step, pane)}
          />
        )}
      </div>
    </>
  );
}

function Waits({
  waits,
  cycle,
  pane,
}: {
  waits: Endpoint[];
  cycle: number[] | undefined;
  pane: number;
}): JSX.Element {
  const theme = THEMES[useTheme(({ name }) => name)];
  const ranks = useStore((state) => state.runs[pane]?.scenario.ranks ?? 1);
  return (
    <div className="waits">
      {cycle && cycle.length > 0 && (
        <svg viewBox={`0 0 ${CYCLE_SIDE} ${CYCLE_SIDE}`}>
          <title>{`Wait cycle: ${[...cycle, cycle[0]].join(' → ')}`}</title>
          <SvgShapes shapes={waitCycleShapes(cycle, ranks, theme, CYCLE_SIDE)} />
        </svg>
      )}
      <ul>
        {waits.slice(0, MOST_ROWS).map(({ rank, sending, peer, bytes, site }, index) => (
          <li key={index}>
            <Action label={`Rank ${rank}`} onClick={() => showRank(rank, Infinity, pane)} /> waits to{' '}
            {sending ? `send ${formatBytes(bytes)} to` : 'receive from'}{' '}
            {peer === undefined ? 'any rank' : `rank ${peer}`}
            {site && ` at ${where(site)}`}
          </li>
        ))}
        {waits.length > MOST_ROWS && <li>More ranks wait.</li>}
      </ul>
    </div>
  );
}

function Sides({ mismatch: { sides } }: { mismatch: Mismatch }): JSX.Element {
  return (
    <dl>
      {sides.slice(0, MOST_ROWS).flatMap(({ ranks, text, site }, index) => [
        <dt key={`who ${index}`}>{capitalized(numbered('rank', ranks))}</dt>,
        <dd key={`what ${index}`}>
          {text}
          {site?.path === OWN_SOURCE && ` at ${where(site)}`}
        </dd>,
      ])}
    </dl>
  );
}

function Details({ problem, pane }: { problem: Problem; pane: number }): JSX.Element {
  const { data, waits, cycle, eagerBytes, mismatch, unchecked, step, ranks } = problem;
  const showHang = (): void => {
    applyEdit((scenario) => ({ ...scenario, eagerBytes: eagerBytes ?? 0 }));
    seek(Infinity);
  };
  return (
    <>
      {data && <WrongCell data={data} pane={pane} />}
      {waits && eagerBytes === undefined && <Waits waits={waits} cycle={cycle} pane={pane} />}
      {eagerBytes !== undefined && <Action label="Show the hang" onClick={showHang} />}
      {mismatch && <Sides mismatch={mismatch} />}
      {step !== undefined && !data && !waits && ranks.length > 0 && (
        <Action label="Show where" onClick={() => showRank(ranks[0], step, pane)} />
      )}
      {unchecked?.problems.map((inner, index) => (
        <Details key={index} problem={inner} pane={pane} />
      ))}
    </>
  );
}

/** What is wrong or doubtful in a run, each with a way to see it. */
export default function Findings({
  result: { problems, warnings, orders },
  pane,
}: {
  result: RunResult;
  pane: number;
}): JSX.Element {
  const isCurrent = useStore((state) => currentRun(state, pane) !== undefined);
  return (
    <ul className={isCurrent ? 'findings' : 'findings outdated'} aria-label="Findings">
      {[...problems, ...warnings].map((problem, index) => (
        <li key={index} className={index < problems.length ? 'bad' : 'doubtful'}>
          <p>
            {problem.cycle?.length && problem.eagerBytes === undefined && !(orders && orders.tried > 1)
              ? CYCLE
              : problem.message}
          </p>
          <Details problem={problem} pane={pane} />
        </li>
      ))}
    </ul>
  );
}
