import { ArrowRight, CornerDownRight, Dot, Info, type LucideIcon } from 'lucide-react';
import type { JSX } from 'react';
import type { Reason } from '../../libraries/library.ts';
import type { About } from '../../worker/protocol.ts';
import { CopyButton } from '../ui/copy-button.tsx';
import './why-card.css';

/** Every sentence is true, whether or not the rule that it comes from holds, so both get the same mark. */
const ICONS: Record<Exclude<Reason['kind'], 'estimate'>, LucideIcon> = {
  met: Dot,
  unmet: Dot,
  choice: ArrowRight,
  note: Info,
  'inner-call': CornerDownRight,
};

function Estimates({ rows }: { rows: NonNullable<Reason['row']>[] }): JSX.Element {
  return (
    <table className="estimates" aria-label="The tuner’s estimates">
      <thead>
        <tr>
          <th scope="col">
            <span className="unseen">Algorithm</span>
          </th>
          {rows[0].cells.map(({ column }) => (
            <th key={column} scope="col">
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ label, cells }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {cells.map(({ column, text = '–', isChosen }) => (
              <td key={column}>{isChosen ? <strong>{text}</strong> : text}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Estimates that follow each other are one table. */
function rowsFrom(reasons: Reason[], first: number): NonNullable<Reason['row']>[] {
  const row = reasons[first]?.row;
  return row ? [row, ...rowsFrom(reasons, first + 1)] : [];
}

function Reasons({ reasons }: { reasons: Reason[] }): JSX.Element {
  return (
    <ol className="reasons">
      {reasons.map(({ kind, text }, index) => {
        if (kind === 'estimate')
          return reasons[index - 1]?.row ? null : (
            <li key={index}>
              <Estimates rows={rowsFrom(reasons, index)} />
            </li>
          );
        const Icon = ICONS[kind];
        return (
          <li key={index} className={kind}>
            <Icon />
            {text}
          </li>
        );
      })}
    </ol>
  );
}

/** From the library name that was asked for to the program that ran. */
export function WhyCard({
  asked,
  about: { ran, reasons, library },
  outcome,
}: {
  asked: string;
  about: About;
  /** What the choice comes to, where that is the first thing that readers ask. */
  outcome?: string | undefined;
}): JSX.Element | null {
  if (!library) return null;
  const { title, summary, command } = library;
  const inner = reasons.filter((reason) => reason.inner);
  return (
    <section className="card why-card" aria-label="What ran and why">
      <h2>{asked === ran ? ran : `${asked} ran ${ran}`}</h2>
      {outcome && <p>{outcome}</p>}
      <p className="muted">
        {title}. {summary}
      </p>
      <Reasons reasons={reasons.filter((reason) => !reason.inner)} />
      {inner.length > 0 && (
        <details>
          <summary>The collectives that it calls inside</summary>
          <Reasons reasons={inner} />
        </details>
      )}
      {command && (
        <details>
          <summary>Force it in the real library</summary>
          <code>{command}</code>
          <p className="muted small">
            These flags hold at every size, also where another collective calls this one.
          </p>
          <CopyButton label="Copy the flags" className="button" text={() => command} />
        </details>
      )}
    </section>
  );
}
