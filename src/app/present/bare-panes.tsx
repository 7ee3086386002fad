import type { JSX } from 'react';
import { useShallow } from 'zustand/shallow';
import { firstPosition } from '../../views/model/playhead.ts';
import { describeStep, stepTitle } from '../../views/words/narration.ts';
import { Status } from '../compare/pane.tsx';
import { ProgramSource } from '../sidebar/sidebar.tsx';
import { Caption } from '../stage/caption.tsx';
import { RunPicture } from '../stage/stage.tsx';
import { VerdictBadge } from '../stage/verdict.tsx';
import { exploredRun, panePlayhead } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { paneTitles } from '../export/shown-runs.ts';
import '../compare/compare.css';
import './bare.css';

function Narration({ pane }: { pane: number }): JSX.Element {
  const recording = useStore(exploredRun)?.recording;
  const step = useStore((state) => panePlayhead(state).step);
  const channel = useStore((state) => state.display.channel);
  const playing = useStore((state) => state.playing);
  return (
    <div className="narration">
      <section aria-label="This step" aria-live={playing ? 'off' : 'polite'}>
        {recording && <h2>{stepTitle(recording, step)}</h2>}{' '}
        {recording && step > firstPosition(recording) && <p>{describeStep(recording, step, channel)}</p>}
      </section>
      <VerdictBadge pane={pane} />
    </div>
  );
}

/** The pictures with nothing to edit them by. */
export function BarePanes(): JSX.Element {
  const { mode, pane: explored } = useStore((state) => state.display);
  const titles = useStore(useShallow(paneTitles));
  if (mode !== 'compare')
    return (
      <>
        <section className="card stage" aria-label="Picture">
          <Narration pane={explored} />
          <RunPicture pane={explored} />
          <Caption />
        </section>
        <ProgramSource />
      </>
    );
  return (
    <>
      <div className="panes">
        {titles.map((title, pane) => (
          <section key={pane} className="card pane" aria-label={title}>
            <h2 className={`series-${pane}`}>{title}</h2>
            <Status pane={pane} />
            <RunPicture pane={pane} />
          </section>
        ))}
      </div>
      <Caption />
    </>
  );
}
