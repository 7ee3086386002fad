import type { JSX } from 'react';
import { findAlgorithm } from '../../algorithms/registry.ts';
import { formatMeasure, compareRuns } from '../../views/words/comparison.ts';
import { costSheet } from '../../views/words/costs.ts';
import { useStore, type ShownRun } from '../shell/store.ts';
import { PathBar, PathKey } from './path-bar.tsx';
import './cost-card.css';

export function CostCard({ run: { scenario, about, result, error } }: { run: ShownRun }): JSX.Element | null {
  const showsPath = useStore(({ display }) => display.view === 'timeline');
  if (!about) return null;
  const textbook = findAlgorithm(scenario.collective, about.textbookId ?? '');
  const { formula, remark } = costSheet(
    scenario,
    about.isTextbookProgram ? textbook?.cost : undefined,
    about.parameters,
  );
  const metrics = result?.metrics;
  const measures = compareRuns(scenario, [metrics]).filter(({ isChief }) => isChief);
  return (
    <section className="card cost-card" aria-label="Cost">
      <h2>Cost</h2>
      {formula && <p className="expression">{formula}</p>}
      <p className="muted small">{remark}</p>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span className="unseen">Measure</span>
            </th>
            <th scope="col">This run</th>
            <th scope="col">Lower bound</th>
          </tr>
        </thead>
        <tbody>
          {measures.map((measure) => (
            <tr key={measure.label}>
              <th scope="row" title={measure.hint}>
                {measure.label}
              </th>
              <td>{formatMeasure(measure, measure.values[0]) || (result || error ? '–' : '…')}</td>
              <td>{formatMeasure(measure, measure.bound)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {result?.bottleneck && <p className="small">{result.bottleneck}</p>}
      {metrics && showsPath && (
        <>
          <PathBar path={metrics.criticalPath} span={metrics.seconds} />
          <PathKey paths={[metrics.criticalPath]} />
        </>
      )}
      {textbook && (
        <details>
          <summary>About {textbook.title}</summary>
          <p>{textbook.idea}</p>
          <p>Best for: {textbook.wins.charAt(0).toLowerCase() + textbook.wins.slice(1)}</p>
          {textbook.paper && (
            <p className="muted">
              {textbook.paper.authors}, <cite>{textbook.paper.title}</cite>, {textbook.paper.year}.
            </p>
          )}
        </details>
      )}
    </section>
  );
}
