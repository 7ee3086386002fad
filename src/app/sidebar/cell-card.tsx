import { X } from 'lucide-react';
import type { JSX } from 'react';
import type { Recording } from '../../views/model/recording.ts';
import { settledStep } from '../../views/paint/focus.ts';
import { inspect } from '../../views/words/inspection.ts';
import { seekStep } from '../playback/playback.ts';
import { panePlayhead } from '../runs/runs.ts';
import { setDisplay, useStore, type ShownRun } from '../shell/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import './cell-card.css';

export function CellCard({ run, recording }: { run: ShownRun; recording: Recording }): JSX.Element | null {
  const { cell, numbers, zoom } = useStore((state) => state.display);
  const step = useStore((state) => (cell ? settledStep(panePlayhead(state)) : 0));
  const found =
    cell && cell.rank < run.scenario.ranks && inspect(recording, cell, step, run.scenario.op, zoom);
  if (!found) return null;
  return (
    <section className="card cell-card" aria-label="Selected cell">
      <header>
        <h2>{found.title}</h2>
        <IconButton icon={X} label="Close the cell" onClick={() => setDisplay({ cell: undefined })} />
      </header>
      <p className="expression">
        {found.expression}
        {numbers && found.numbers.length > 0 && ` = ${found.numbers.join(', ')}`}
      </p>
      <p className="muted">
        {found.explanation}
        {found.hops.length === 0 && found.numbers.length > 0 && ' It has been here from the start.'}
        {found.isCut && ' Only the last part of its way is listed.'}
      </p>
      <ol className="hops">
        {found.hops.map(({ step: when, text }, index) => (
          <li key={index}>
            <button type="button" className="link" onClick={() => seekStep(when)}>
              {when < 0 ? 'Start' : `Step ${when}`}
            </button>
            {text}
          </li>
        ))}
      </ol>
    </section>
  );
}
