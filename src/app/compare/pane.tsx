import { Check, ChevronDown, Maximize2, SlidersHorizontal, X, type LucideIcon } from 'lucide-react';
import type { JSX } from 'react';
import { choiceTitle } from '../../scenario/titles.ts';
import { findRuleLine } from '../../libraries/library.ts';
import { withAlgorithm } from '../../scenario/edits.ts';
import { MOST_PANES } from '../../scenario/links/display.ts';
import { isProgram, type FullScenario } from '../../scenario/scenario.ts';
import { formatSeconds } from '../../text/units.ts';
import { buildTrack } from '../../views/model/track.ts';
import Choices from '../controls/choices.tsx';
import { ParameterFields, useParameters } from '../controls/parameters.tsx';
import { IconButton } from '../ui/icon-button.tsx';
import { Popover } from '../ui/popover.tsx';
import { RunPicture } from '../stage/stage.tsx';
import { VerdictBadge } from '../stage/verdict.tsx';
import { applyEdit, setMode } from '../controls/editing.ts';
import { currentRun, panePlayhead } from '../runs/runs.ts';
import { useStore, type State } from '../shell/store.ts';

function isDone(state: State, pane: number): boolean {
  const recording = state.runs[pane]?.recording;
  return (
    recording !== undefined && state.position >= (buildTrack([recording], state.clock)?.last ?? Infinity)
  );
}

/** Where a correct run stands. Any other shows its verdict, and so does one that has ended with warnings. */
export function Status({ pane }: { pane: number }): JSX.Element {
  const run = useStore((state) => currentRun(state, pane));
  const result = run?.result;
  const step = useStore((state) => panePlayhead(state, pane).step);
  const done = useStore((state) => isDone(state, pane));
  if (!run || result?.verdict !== 'correct' || isProgram(run.scenario)) return <VerdictBadge pane={pane} />;
  if (done && result.warnings.length > 0) return <VerdictBadge pane={pane} />;
  return (
    <output className={done ? 'badge good' : 'badge plain'} aria-label="Verdict" aria-live="off">
      {done && <Check />}
      {done
        ? `done at ${formatSeconds(result.seconds)}`
        : step < 0
          ? 'start'
          : `step ${step} of 0–${result.steps - 1}`}
    </output>
  );
}

function Pane({ scenario, pane }: { scenario: FullScenario; pane: number }): JSX.Element {
  const title = choiceTitle(scenario, scenario.algorithms[pane]);
  const { id } = scenario.algorithms[pane];
  const ran = useStore((state) => currentRun(state, pane)?.about?.ran ?? id);
  const ruleLine = useStore((state) => findRuleLine(currentRun(state, pane)?.about?.reasons ?? []));
  const hasParameters = Object.keys(useParameters(scenario, pane)).length > 0;
  const tool = (label: string, icon: LucideIcon, onClick?: () => void): JSX.Element => (
    <IconButton icon={icon} label={`${label} ${title}`} title={label} onClick={onClick} />
  );
  const name = (
    <button type="button" className="pane-name" title="Choose another algorithm">
      <i className={`swatch series-${pane}`} />
      <span>{title}</span>
      <ChevronDown />
    </button>
  );
  return (
    <section className="card pane" aria-label={title}>
      <header>
        <Popover label="Algorithms" trigger={name}>
          {(close) => (
            <Choices
              scenario={scenario}
              chosen={id}
              onPick={(picked) => {
                applyEdit((given) => withAlgorithm(given, picked, pane));
                close();
              }}
            />
          )}
        </Popover>
        {hasParameters && (
          <Popover label="Parameters" trigger={tool('Adjust', SlidersHorizontal)}>
            {() => (
              <div className="form">
                <ParameterFields scenario={scenario} pane={pane} />
              </div>
            )}
          </Popover>
        )}
        {tool('Explore', Maximize2, () => setMode('explore', pane))}
        {scenario.algorithms.length > 2 &&
          tool('Remove', X, () =>
            applyEdit((given) => ({ ...given, algorithms: given.algorithms.toSpliced(pane, 1) })),
          )}
      </header>
      <div className="pane-status">
        <span className="muted small">
          {ran !== id && `runs ${ran}${ruleLine ? `, by line ${ruleLine}` : ''}`}
        </span>
        <Status pane={pane} />
      </div>
      <RunPicture pane={pane} />
    </section>
  );
}

export function Panes(): JSX.Element {
  const scenario = useStore((state) => state.scenario);
  return (
    <div className="panes">
      {scenario.algorithms.slice(0, MOST_PANES).map((_, pane) => (
        <Pane key={pane} scenario={scenario} pane={pane} />
      ))}
    </div>
  );
}
