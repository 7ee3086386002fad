import { ExternalLink } from 'lucide-react';
import { lazy, type JSX } from 'react';
import { headline } from '../../views/figures/runs.ts';
import { LinkNote } from '../shell/link-note.tsx';
import { BadLink } from '../shell/bad-link.tsx';
import { linkTo } from '../shell/address.ts';
import { isPredicting } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { Transport } from '../playback/transport.tsx';
import { BarePanes } from '../present/bare-panes.tsx';
import { paneTitles } from '../export/shown-runs.ts';

const Predict = lazy(() => import('../predict/predict.tsx'));

const fullLink = (): string => linkTo({ layout: undefined, loop: undefined });

export default function Embed(): JSX.Element {
  const title = useStore((state) => headline(state.scenario, paneTitles(state)));
  const predicts = useStore(isPredicting);
  return (
    <div className="bare embedded">
      <header>
        <h1>{title}</h1>
        <a
          href={fullLink()}
          target="_blank"
          rel="noreferrer"
          onClick={({ currentTarget }) => (currentTarget.href = fullLink())}
        >
          Open in Collective Explorer <ExternalLink />
        </a>
      </header>
      <BadLink />
      <LinkNote />
      {predicts ? (
        <Predict />
      ) : (
        <main>
          <BarePanes />
        </main>
      )}
      {!predicts && <Transport />}
    </div>
  );
}
