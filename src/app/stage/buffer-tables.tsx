import type { JSX } from 'react';
import { rankWindow } from '../../views/model/window.ts';
import { settledStep } from '../../views/paint/focus.ts';
import { buildTables, type TextTable } from '../../views/words/tables.ts';
import { panePlayhead } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';

export const MOST_TABLE_RANKS = 16;

export function TextTables({ ranks, tables }: { ranks: number; tables: TextTable[] }): JSX.Element {
  return (
    <div className="unseen">
      {tables.map(({ title, rows }) => (
        <table key={title}>
          <caption>{title}</caption>
          <thead>
            <tr>
              <th scope="col">part</th>
              {rankWindow(ranks).ranks.map((rank) => (
                <th key={rank} scope="col">
                  rank {rank}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, cells }, row) => (
              <tr key={row}>
                <th scope="row">{label}</th>
                {cells.map((cell, rank) => (
                  <td key={rank}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}

/** The buffers for those who cannot see the canvas. */
export default function BufferTables({ pane }: { pane: number }): JSX.Element | null {
  const run = useStore((state) => state.runs[pane]);
  const display = useStore((state) => state.display);
  const step = useStore((state) => settledStep(panePlayhead(state, pane)));
  if (!run?.recording || run.scenario.ranks > MOST_TABLE_RANKS) return null;
  const { ranks } = run.scenario;
  return <TextTables ranks={ranks} tables={buildTables(run.recording, rankWindow(ranks), step, display)} />;
}
