import type { JSX } from 'react';
import { ANY_NUMBER, holdsData, type ExpectedOutput } from '../../assignments/output.ts';
import { counted } from '../../text/phrases.ts';
import './assignments.css';

interface Props {
  output: ExpectedOutput;
  /** Whose run is shown, if there is one. */
  ranks: number;
  onPick: (ranks: number) => void;
}

/** What a whole program must print. */
export function Expected({ output: { runs, anyOrder }, ranks, onPick }: Props): JSX.Element {
  const run = runs.find((some) => some.ranks === ranks) ?? runs[0];
  const rows = run.printed.flatMap((lines, rank) => {
    const held = run.held?.at(rank) ?? [];
    const all = holdsData(held) ? [...lines, `Its output buffer holds ${held.join(' ')}`] : lines;
    return all.length > 0 ? [{ rank, text: all.join('\n') }] : [];
  });
  return (
    <section className="card expected" aria-label="Expected output">
      <header>
        <h3>Expected output</h3>
        <select
          className="control"
          aria-label="Ranks of the expected output"
          value={run.ranks}
          onChange={({ target }) => onPick(Number(target.value))}
        >
          {runs.map((some) => (
            <option key={some.ranks} value={some.ranks}>
              on {counted(some.ranks, 'rank')}
            </option>
          ))}
        </select>
      </header>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- It scrolls. */}
      <dl tabIndex={0}>
        {rows.map(({ rank, text }) => (
          <div key={rank}>
            {(!anyOrder || run.held) && <dt className="muted small">Rank {rank}</dt>}
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {rows.some(({ text }) => text.includes(ANY_NUMBER)) && (
        <p className="muted small">“{ANY_NUMBER}” is a time, and may be any number.</p>
      )}
    </section>
  );
}
