import { lazy, Suspense, useEffect, type JSX } from 'react';
import { loadAdvice } from '../controls/editing.ts';
import { firstPicture } from '../stage/first-picture.ts';
import { loadView, loadViews } from '../stage/views.ts';
import { activeLayout, isPresenting, leaveFullScreen } from './layout.ts';
import { Page } from './page.tsx';
import { useStore } from './store.ts';
import { Toasts } from './toasts.tsx';

const Present = lazy(() => import('../present/present.tsx'));
const Embed = lazy(() => import('../embed/embed.tsx'));

// The link's view comes while its run does, and then what is one click away. Whoever needs them reports a failure.
void Promise.allSettled([loadView(useStore.getState().display.view)]);
void firstPicture.then(() =>
  Promise.allSettled([
    loadViews(),
    loadAdvice(),
    import('../controls/choices.tsx'),
    import('../controls/network-form.tsx'),
    import('../controls/more-options.tsx'),
  ]),
);

/** The whole page, or the layout that the link asks for in its place. */
export default function Explorer(): JSX.Element {
  const presents = useStore(isPresenting);
  const embeds = useStore(activeLayout) === 'embed';
  useEffect(() => (presents ? undefined : leaveFullScreen()), [presents]);
  return (
    <>
      <Suspense>{presents ? <Present /> : embeds ? <Embed /> : <Page />}</Suspense>
      <Toasts />
    </>
  );
}
