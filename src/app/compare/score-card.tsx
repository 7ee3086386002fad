import { lazy, Suspense, useState, type JSX } from 'react';
import { isProgram } from '../../scenario/scenario.ts';
import { useShallow } from 'zustand/shallow';
import { choiceTitle } from '../../scenario/titles.ts';
import { sweptBytes } from '../../analysis/sweep/axes.ts';
import { isFaster, whyWinnerWins } from '../../analysis/winner.ts';
import { counted, formatBytes } from '../../text/phrases.ts';
import { formatMeasure, compareRuns } from '../../views/words/comparison.ts';
import { Tabs } from '../ui/tabs.tsx';
import { PathBar, PathKey } from '../sidebar/path-bar.tsx';
import { currentRun, visiblePanes } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';

const Measurements = lazy(() => import('../measurements/measurements.tsx'));
const TABS = ['measurements', 'this size'] as const;

function Scores(): JSX.Element {
  const scenario = useStore((state) => state.scenario);
  const runs = useStore(useShallow((state) => visiblePanes(state).map((pane) => currentRun(state, pane))));
  const titles = runs.map((_, pane) => choiceTitle(scenario, scenario.algorithms[pane]));
  // A run that is not known to be correct takes no part: its time would flatter it.
  const all = runs.map((run) =>
    run?.result?.verdict === 'correct' && !isProgram(run.scenario) ? run.result.metrics : undefined,
  );
  const finishers = all.flatMap((metrics, pane) => (metrics ? [{ title: titles[pane], metrics }] : []));
  const times = finishers.map(({ metrics }) => metrics.seconds);
  const wins = all.map((metrics) => metrics !== undefined && !isFaster(Math.min(...times), metrics.seconds));
  const size = scenario.collective === 'barrier' ? 'On' : `At ${formatBytes(sweptBytes(scenario))} on`;

  return (
    <>
      <h2>
        {size} {counted(scenario.ranks, 'rank')}
      </h2>
      <p>{whyWinnerWins(finishers)}</p>
      <table>
        <thead>
          <tr>
            <td>
              <span className="unseen">Measure</span>
            </td>
            {titles.map((title, pane) => (
              <th key={pane} scope="col" title={title} className={`series-${pane}`}>
                {title}
              </th>
            ))}
            <th scope="col">Lower bound</th>
          </tr>
        </thead>
        <tbody>
          {compareRuns(scenario, all).map((measure, row) => (
            <tr key={measure.label}>
              <th scope="row" title={measure.hint}>
                {measure.label}
              </th>
              {measure.values.map((value, pane) => (
                <td key={pane} className={row === 0 && wins[pane] ? 'wins' : undefined}>
                  {formatMeasure(measure, value) || '–'}
                </td>
              ))}
              <td className="muted">{formatMeasure(measure, measure.bound)}</td>
            </tr>
          ))}
          <tr>
            <th
              scope="row"
              title="The chain of messages and reductions that decides the time. The timeline marks it."
            >
              Critical path
            </th>
            {all.map((metrics, pane) => (
              <td key={pane}>
                {metrics && <PathBar path={metrics.criticalPath} span={Math.max(...times)} />}
              </td>
            ))}
          </tr>
        </tbody>
      </table>
      <PathKey paths={finishers.map(({ metrics }) => metrics.criticalPath)} />
    </>
  );
}

export function ScoreCard(): JSX.Element {
  const measured = useStore(({ display }) => (display.measured?.length ? display.measured : undefined));
  const [tab, setTab] = useState<(typeof TABS)[number]>(TABS[0]);
  return (
    <section className="card score-card" aria-label="Results">
      {measured && <Tabs label="Results" names={TABS} current={tab} onPick={setTab} />}
      <Suspense>{measured && <Measurements measured={measured} hidden={tab !== 'measurements'} />}</Suspense>
      {(!measured || tab !== 'measurements') && <Scores />}
    </section>
  );
}
