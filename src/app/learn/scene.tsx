import { useMemo, useState, type JSX } from 'react';
import type { Sheet } from '../../lessons/lesson.ts';
import { MOST_PANES, START } from '../../scenario/links/display.ts';
import { parseScenario } from '../../scenario/parse.ts';
import { counted } from '../../text/phrases.ts';
import { gatherFacts } from '../../views/model/facts.ts';
import { Recording } from '../../views/model/recording.ts';
import { ChartCard } from '../compare/chart-card.tsx';
import { Pane } from '../compare/pane.tsx';
import { ScoreCard } from '../compare/score-card.tsx';
import { Controls } from '../controls/controls.tsx';
import { WhyCard } from '../sidebar/why-card.tsx';
import { Stage } from '../stage/stage.tsx';
import { BufferToggles, Caption, ChannelPicker, ViewTabs } from '../stage/view-bar.tsx';
import { setMode } from '../controls/editing.ts';
import { exploredRun } from '../runs/runs.ts';
import { useStore, type ShownRun } from '../shell/store.ts';
import { BeforeAndAfter, Still } from '../predict/still.tsx';
import '../compare/compare.css';
import './scene.css';

/** The picture beside an open question. */
export function VeiledScene({ sheet, run }: { sheet: Sheet; run: ShownRun | undefined }): JSX.Element {
  // The run's own recording would reveal the algorithm by where its rows are cut, so this one is empty.
  const start = useMemo(() => {
    const scenario = parseScenario(sheet.scenario);
    return { scenario, recording: new Recording(gatherFacts(scenario)) };
  }, [sheet]);
  return (
    <section className="card stage" aria-label="Picture">
      {sheet.before === 'outcome' ? (
        run?.recording && <BeforeAndAfter scenario={run.scenario} recording={run.recording} />
      ) : (
        <>
          <p className="stage-note">
            <strong>{counted(start.scenario.ranks, 'rank')} at the start.</strong> The run plays once you have
            answered.
          </p>
          <Still {...start} step={START} input noArcs numbers={sheet.numbers} />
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
  const scenario = useStore((state) => state.scenario);
  const [isEditing, setEditing] = useState(false);
  const races = scenario.algorithms.length > 1;
  return (
    <>
      {isEditing && <Controls />}
      {races ? (
        <div className="race compare">
          <div className="stage-bar">
            <ViewTabs />
            <ChannelPicker />
            <BufferToggles />
          </div>
          <div className="panes">
            {scenario.algorithms.slice(0, MOST_PANES).map((_, pane) => (
              <Pane key={pane} scenario={scenario} pane={pane} />
            ))}
          </div>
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
