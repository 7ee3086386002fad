import { lazy, Suspense, type JSX } from 'react';
import { firstPicture } from '../stage/first-picture.ts';
import { exploredRun } from '../runs/runs.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { useStore } from '../shell/store.ts';
import { StepCard } from './step-card.tsx';
import './sidebar.css';

const DetailCards = lazy(() => firstPicture.then(() => import('./detail-cards.tsx')));
const Listing = lazy(() => import('../program/listing.tsx'));

/** The source of a whole C program, which is half of its picture. */
export function ProgramSource(): JSX.Element {
  const pane = useStore(({ scenario, display }) =>
    hasOwnArrays(scenario, display.pane) ? display.pane : undefined,
  );
  return <Suspense>{pane !== undefined && <Listing pane={pane} />}</Suspense>;
}

export function Sidebar(): JSX.Element | null {
  const run = useStore(exploredRun);
  const hasArrays = useStore(({ scenario, display }) => hasOwnArrays(scenario, display.pane));
  if (hasArrays) return <ProgramSource />;
  if (run && !run.recording && !run.about?.library) return null;
  return (
    <aside className="sidebar">
      {run?.recording && <StepCard run={run} recording={run.recording} />}
      <Suspense>{run && <DetailCards run={run} />}</Suspense>
    </aside>
  );
}
