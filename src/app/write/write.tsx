import { useEffect, type JSX } from 'react';
import { CUSTOM } from '../../scenario/choice.ts';
import { CellCard } from '../sidebar/cell-card.tsx';
import { CostCard } from '../sidebar/cost-card.tsx';
import { StepCard } from '../sidebar/step-card.tsx';
import { Stage } from '../stage/stage.tsx';
import { inSameEntry } from '../shell/address.ts';
import { exploredRun, showsArrays } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { CodeCard } from './code-card.tsx';
import { beginWriting } from './programs.ts';
import { listenForUndo } from './replacing.ts';
import { useProgram } from './use-program.ts';
import './write.css';

export default function Write(): JSX.Element {
  const pane = useStore((state) => state.display.pane);
  const { id, source = '' } = useStore((state) => state.scenario.algorithms[pane]);
  const hasCell = useStore((state) => state.display.cell !== undefined);
  const run = useStore(exploredRun);
  const hasArrays = useStore(showsArrays);
  const program = useProgram(source);
  useEffect(() => {
    if (id !== CUSTOM) inSameEntry(beginWriting);
  }, [id]);
  useEffect(listenForUndo, []);

  return (
    <main className="workspace write">
      {id === CUSTOM ? <CodeCard program={program} pane={pane} /> : <div className="card code-card" />}
      <div className="outcome">
        {program.problem ? (
          <section className="card stage" aria-label="Picture">
            <div className="refusal" role="alert">
              <h2>This program cannot run as it stands</h2>
              <p>{program.problem}</p>
              <p>The draft has all of it, but the link and the other modes do not.</p>
            </div>
          </section>
        ) : (
          <Stage />
        )}
        {!program.problem && !hasArrays && run?.recording && (
          <aside className="sidebar">
            {hasCell ? (
              <CellCard run={run} recording={run.recording} />
            ) : (
              <StepCard run={run} recording={run.recording} />
            )}
            <CostCard run={run} />
          </aside>
        )}
      </div>
    </main>
  );
}
