import { useEffect, type JSX } from 'react';
import { outlinesFor } from '../../algorithms/outlines.ts';
import { PACKED, withAlgorithm, withRanks } from '../../scenario/edits.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { counted } from '../../text/phrases.ts';
import { applyEdit } from '../controls/editing.ts';
import type { Edit } from '../controls/form/form.ts';
import { runAgain } from '../runs/runner.ts';
import type { ShownRun } from '../shell/store.ts';
import { notePicture } from './first-picture.ts';
import './refusal.css';

const SMALL_RUN_RANKS = 16;
const MOST_ALGORITHMS_OFFERED = 3;

/** The nearest things that work: another rank count, or another algorithm. None takes the place of a user's program. */
function offersFor(
  { scenario, result, about, worksOnRanks }: ShownRun,
  pane: number,
): [label: string, edit: Edit][] {
  const { collective, ranks, ranksPerNode } = scenario;
  const kind = result?.problems[0]?.kind;
  const isOwn = scenario.algorithms[0].id === CUSTOM;
  const nearest = kind === 'limit' ? Math.min(ranks, SMALL_RUN_RANKS) : worksOnRanks;
  const others = outlinesFor(collective)
    .filter(
      ({ id, requires: own = [] }) =>
        !isOwn &&
        kind !== 'limit' &&
        id !== scenario.algorithms[0].id &&
        own.every(({ holds }) => holds(ranks, ranksPerNode)),
    )
    .toSorted((a, b) => Number(b.id === about?.textbookId) - Number(a.id === about?.textbookId))
    .slice(0, MOST_ALGORITHMS_OFFERED);
  const offers: [string, Edit][] = others.map(({ id, title }) => [
    `Use ${title}`,
    (given) => withAlgorithm(given, id, pane),
  ]);
  if (nearest && nearest !== ranks)
    offers.unshift([`Use ${counted(nearest, 'rank')}`, (given) => withRanks(given, nearest)]);
  if (kind === 'limit' && offers.length === 0)
    offers.push([
      'Use a small count',
      (given) => {
        const small = { ...given, ...PACKED, count: ranks, counts: undefined };
        const { id, source } = given.algorithms[pane];
        return source === undefined ? withAlgorithm(small, id, pane) : parseScenario(small);
      },
    ]);
  return offers;
}

/** Stands in for the picture of a run that did not happen. */
export function Refusal({ run, pane }: { run: ShownRun; pane: number }): JSX.Element {
  useEffect(notePicture, []);
  return (
    <div className="refusal" role="alert">
      <h2>{run.error ? 'The run did not finish' : 'This cannot run as it stands'}</h2>
      <p>{run.error ?? run.result?.problems[0]?.message}</p>
      <div className="buttons">
        {run.error && (
          <button type="button" className="button primary" onClick={() => runAgain(pane)}>
            Run again
          </button>
        )}
        {offersFor(run, pane).map(([label, edit], index) => (
          <button
            key={label}
            type="button"
            className={index === 0 && !run.error ? 'button primary' : 'button'}
            onClick={() => applyEdit(edit)}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
