import type { JSX } from 'react';
import { loadAdvice } from '../controls/editing.ts';
import { firstPicture } from '../stage/first-picture.ts';
import { loadViews } from '../stage/views.ts';
import { Layouts } from './layouts.tsx';
import { Page } from './page.tsx';

// What is one click away. Whoever needs it reports a failure.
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
