import { lazy, Suspense, type JSX } from 'react';
import { Controls } from '../controls/controls.tsx';
import { Header } from './header.tsx';
import { LinkNote } from './link-note.tsx';
import { BadLink } from './bad-link.tsx';
import { Sidebar } from '../sidebar/sidebar.tsx';
import { Stage } from '../stage/stage.tsx';
import { useStore } from './store.ts';
import { Transport } from '../playback/transport.tsx';
import './page.css';

const Compare = lazy(() => import('../compare/compare.tsx'));
const Write = lazy(() => import('../write/write.tsx'));
const Learn = lazy(() => import('../learn/learn.tsx'));
const Predict = lazy(() => import('../predict/predict.tsx'));

function Explore(): JSX.Element {
  return (
    <main className="workspace">
      <Stage />
      <Sidebar />
    </main>
  );
}

const WORKSPACES = { explore: Explore, compare: Compare, learn: Learn, write: Write, predict: Predict };

export function Page(): JSX.Element {
  const name = useStore(({ display }) =>
    display.mode === 'explore' && display.predict ? 'predict' : display.mode,
  );
  const Workspace = WORKSPACES[name];
  // The transport names the steps to come, so these two show it only once a question is answered.
  const asks = name === 'learn' || name === 'predict';
  return (
    <>
      <Header />
      <BadLink />
      <LinkNote />
      {name !== 'learn' && <Controls />}
      <Suspense fallback={<p className="workspace loading muted">Loading…</p>}>
        <Workspace />
      </Suspense>
      {!asks && <Transport />}
    </>
  );
}
