import type { JSX } from 'react';
import { isCompiled } from '../../scenario/choice.ts';
import { counted } from '../../text/phrases.ts';
import { currentRun } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import './printed.css';

const MOST_LINES = 10_000;

/** What a pane's program has printed. */
export function Printed({ pane }: { pane: number }): JSX.Element | null {
  const printed = useStore((state) => currentRun(state, pane)?.result?.printed);
  const isC = useStore((state) => isCompiled(state.scenario.algorithms[pane]));
  if (!printed?.length) return null;
  const more = printed.length - MOST_LINES;
  const text = (
    <pre>
      {printed
        .slice(0, MOST_LINES)
        .map((line) => `rank ${line.rank}: ${line.text}\n`)
        .join('')}
      {more > 0 && `… and ${counted(more, 'more line')}`}
    </pre>
  );
  return isC ? (
    <details className="printed">
      <summary>All output ({counted(printed.length, 'line')})</summary>
      {text}
    </details>
  ) : (
    <section className="printed" aria-label="Printed">
      {text}
    </section>
  );
}
