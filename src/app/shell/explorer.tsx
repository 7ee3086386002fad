import type { JSX } from 'react';
import { loadAdvice } from '../controls/editing.ts';
import { firstPicture } from '../stage/first-picture.ts';
import { loadView, loadViews } from '../stage/views.ts';
import { Layouts } from './layouts.tsx';
import { Page } from './page.tsx';
import { useStore } from './store.ts';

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

export default function Explorer(): JSX.Element {
  return (
    <Layouts>
      <Page />
    </Layouts>
  );
}
