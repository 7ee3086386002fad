import { Plus } from 'lucide-react';
import type { JSX } from 'react';
import { withAlgorithm } from '../../scenario/edits.ts';
import { MOST_PANES } from '../../scenario/links/display.ts';
import Choices from '../controls/choices.tsx';
import { Caption } from '../stage/caption.tsx';
import { Popover } from '../ui/popover.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { ViewOptions, ViewTabs } from '../stage/view-bar.tsx';
import { ZoomBar } from '../stage/zoom-bar.tsx';
import { applyEdit } from '../controls/editing.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { ChartCard } from './chart-card.tsx';
import { Panes } from './pane.tsx';
import { ScoreCard } from './score-card.tsx';
import './compare.css';

export default function Compare(): JSX.Element {
  const scenario = useStore((state) => state.scenario);
  const analyses = useStore((state) => state.display.chart !== 'none');
  const { length } = scenario.algorithms;
  const add = (
    <button
      type="button"
      className="button"
      disabled={length >= MOST_PANES}
      title={`Up to ${MOST_PANES} side by side`}
    >
      <Plus /> Add algorithm
    </button>
  );
  return (
    <main className="workspace compare">
      <div className="stage-bar">
        <ViewTabs />
        {length > MOST_PANES && (
          <span className="muted small">
            The first {MOST_PANES} of {length} are shown.
          </span>
        )}
        <ZoomBar />
        <ViewOptions />
        <Toggle
          label="Charts"
          on={analyses}
          onChange={(on) => setDisplay({ chart: on ? undefined : 'none' })}
        />
        <Popover label="Algorithms" trigger={add} align="end">
          {(close) => (
            <Choices
              scenario={scenario}
              onPick={(id) => {
                applyEdit((given) => withAlgorithm(given, id, given.algorithms.length));
                close();
              }}
            />
          )}
        </Popover>
      </div>
      <Panes />
      <Caption />
      {analyses && (
        <div className="analysis">
          <ChartCard />
          <ScoreCard />
        </div>
      )}
    </main>
  );
}
