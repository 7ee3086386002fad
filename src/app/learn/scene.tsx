import { useMemo, useState, type JSX } from 'react';
import type { Sheet } from '../../lessons/lesson.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { counted } from '../../text/phrases.ts';
import { ChartCard } from '../compare/chart-card.tsx';
import { Panes } from '../compare/pane.tsx';
import { ScoreCard } from '../compare/score-card.tsx';
import { Controls } from '../controls/controls.tsx';
import { WhyCard } from '../sidebar/why-card.tsx';
import { Caption } from '../stage/caption.tsx';
import { Stage } from '../stage/stage.tsx';
import { ViewOptions, ViewTabs } from '../stage/view-bar.tsx';
import { setMode } from '../controls/editing.ts';
import { exploredRun } from '../runs/runs.ts';
import { useStore, type ShownRun } from '../shell/store.ts';
import { BeforeAndAfter, StartStill } from '../predict/still.tsx';
import '../compare/compare.css';
import './scene.css';

/** The picture beside an open question. */
export function VeiledScene({ sheet, run }: { sheet: Sheet; run: ShownRun | undefined }): JSX.Element {
  const scenario = useMemo(() => parseScenario(sheet.scenario), [sheet]);
  return (
    <section className="card stage" aria-label="Picture">
      {sheet.before === 'outcome' ? (
        run?.recording && <BeforeAndAfter scenario={run.scenario} recording={run.recording} />
      ) : (
        <>
          <p className="stage-note">
            <strong>{counted(scenario.ranks, 'rank')} at the start.</strong> The run plays once you have
            answered.
          </p>
          <StartStill scenario={scenario} numbers={sheet.numbers} />
        </>
      )}
    </section>
  );
}

function Panel({ panel }: Pick<Sheet, 'panel'>): JSX.Element | null {
  const run = useStore(exploredRun);
  if (!panel) return null;
  if (panel === 'scores') return <ScoreCard />;
  if (panel !== 'why') return <ChartCard />;
  return (
    <div className="sidebar">
      {run?.about && <WhyCard asked={run.scenario.algorithms[0].id} about={run.about} />}
    </div>
  );
}

/** The explorer itself: one run on Explore's stage, or several in Compare's panes. */
export function LiveScene({ panel, onReset }: Pick<Sheet, 'panel'> & { onReset?: () => void }): JSX.Element {
  const races = useStore(({ scenario }) => scenario.algorithms.length > 1);
  const [isEditing, setEditing] = useState(false);
  return (
    <>
      {isEditing && <Controls />}
      {races ? (
        <div className="race compare">
          <div className="stage-bar">
            <ViewTabs />
            <ViewOptions />
          </div>
          <Panes />
          <Caption />
        </div>
      ) : (
        <Stage />
      )}
      <Panel panel={panel} />
      {onReset && (
        <div className="scene-tools small">
          <button
            type="button"
            className="link"
            aria-expanded={isEditing}
            onClick={() => setEditing(!isEditing)}
          >
            Change the scenario
          </button>
          <button type="button" className="link" onClick={onReset}>
            Reset the picture
          </button>
          <button type="button" className="link" onClick={() => setMode(races ? 'compare' : 'explore')}>
            Open in {races ? 'Compare' : 'Explore'}
          </button>
        </div>
      )}
    </>
  );
}
