import { lazy, Suspense, type JSX } from 'react';
import { CUSTOM } from '../../scenario/choice.ts';
import { currentRun, showsArrays } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { Caption } from './caption.tsx';
import { firstPicture } from './first-picture.ts';
import { Picture } from './picture.tsx';
import { Refusal } from './refusal.tsx';
import { RunProgress } from './run-progress.tsx';
import { VerdictBadge } from './verdict.tsx';
import { ViewOptions, ViewTabs } from './view-bar.tsx';
import { ZoomBar } from './zoom-bar.tsx';
import './stage.css';

const Findings = lazy(() => import('../findings/findings.tsx'));
const RunNotes = lazy(() => import('../findings/run-notes.tsx'));
const ProgramPicture = lazy(() => import('../program/program-picture.tsx'));
const BufferTables = lazy(() => firstPicture.then(() => import('./buffer-tables.tsx')));
const BugNote = lazy(() => import('../findings/bug-note.tsx'));

/** A run's picture, or why there is none. */
export function RunPicture({ pane }: { pane: number }): JSX.Element {
  const refused = useStore((state) => (state.runs[pane]?.recording ? undefined : currentRun(state, pane)));
  const result = useStore(({ runs }) => runs[pane]?.recording && runs[pane].result);
  const hasArrays = useStore((state) => showsArrays(state, pane));
  return (
    <>
      <Suspense>
        {result && result.problems.length + result.warnings.length > 0 && (
          <Findings result={result} pane={pane} />
        )}
      </Suspense>
      {refused ? (
        <Refusal run={refused} pane={pane} />
      ) : hasArrays ? (
        <Suspense fallback={<div className="picture" aria-busy />}>
          <ProgramPicture pane={pane} />
        </Suspense>
      ) : (
        <Picture pane={pane} />
      )}
      <RunProgress pane={pane} />
      <Suspense>{!hasArrays && <BufferTables pane={pane} />}</Suspense>
    </>
  );
}

export function Stage(): JSX.Element {
  const pane = useStore((state) => state.display.pane);
  const bug = useStore((state) => state.display.bug);
  const result = useStore((state) => currentRun(state, pane)?.result);
  const hasArrays = useStore(showsArrays);
  const reasons = useStore((state) => currentRun(state, pane)?.about?.reasons);
  // Which algorithm a collective runs matters only in the views that show its messages.
  const leftOut = hasArrays ? reasons?.filter(({ kind }) => kind === 'inner-call') : [];
  const why =
    result?.algorithm === CUSTOM
      ? result.why.filter((text) => !leftOut?.some((reason) => reason.text === text))
      : [];
  return (
    <section className="card stage" aria-label="Picture">
      <div className="stage-bar">
        <ViewTabs />
        <VerdictBadge pane={pane} />
      </div>
      <Suspense>{why.length > 0 && <RunNotes why={why} />}</Suspense>
      <Suspense>{bug && <BugNote id={bug} />}</Suspense>
      <RunPicture pane={pane} />
      {!hasArrays && (
        <div className="stage-foot">
          <ViewOptions />
          <Caption withKey />
          <ZoomBar />
        </div>
      )}
    </section>
  );
}
