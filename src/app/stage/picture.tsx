import { useEffect, useRef, useState, type JSX } from 'react';
import type { ViewName } from '../../scenario/links/display.ts';
import { useStore } from '../shell/store.ts';
import { hostPicture } from './picture-host.ts';
import { findSceneBuilder, loadView } from './views.ts';
import './picture.css';

/** Whether the view that is asked for can be drawn yet. */
function useView(): 'ready' | 'loading' | 'failed' {
  const view = useStore(({ display }) => display.view);
  const [settled, setSettled] = useState<ViewName>();
  const isLoaded = findSceneBuilder(view) !== undefined;
  useEffect(() => {
    let isWanted = true;
    if (!isLoaded) void Promise.allSettled([loadView(view)]).then(() => isWanted && setSettled(view));
    return () => void (isWanted = false);
  }, [isLoaded, view]);
  if (isLoaded) return 'ready';
  return settled === view ? 'failed' : 'loading';
}

export function Picture({ pane }: { pane: number }): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const spacer = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const view = useView();
  useEffect(() => {
    if (view !== 'ready' || !scroller.current || !spacer.current || !canvas.current) return undefined;
    return hostPicture(scroller.current, spacer.current, canvas.current, pane);
  }, [pane, view]);

  if (view === 'failed')
    return (
      <p className="refusal" role="alert">
        This view could not be loaded. Check the connection and reload the page.
      </p>
    );
  return (
    <div className="picture" ref={scroller} aria-busy={view === 'loading'}>
      <div ref={spacer} className="picture-extent">
        <canvas ref={canvas} aria-hidden="true" />
      </div>
    </div>
  );
}
