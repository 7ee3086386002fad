import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Boundary } from './boundary.tsx';
import { Layouts } from './kit/layouts.tsx';
import { startOffline } from './kit/offline.ts';
import { Page } from './page.tsx';
import { firstPicture } from './stage/first-picture.ts';
import { loadViews } from './stage/views.ts';
import { startAddress } from './state/address.ts';
import { startKeyboard } from './state/keyboard.ts';
import { startPlayback } from './state/playback.ts';
import { startRunner } from './state/runner.ts';
import { startTheme } from './state/theme.ts';
import './styles/base.css';
import './styles/controls.css';
import './styles/panels.css';
import './styles/transport.css';
import './styles/layout.css';

startTheme();
startPlayback();
startAddress();
startRunner();
startKeyboard();
startOffline();
// What is one click away. Whoever needs it reports a failure.
void firstPicture.then(() =>
  Promise.allSettled([
    loadViews(),
    import('./controls/popover-panel.tsx'),
    import('./controls/choices.tsx'),
    import('./controls/network-form.tsx'),
    import('./controls/more-options.tsx'),
  ]),
);

createRoot(document.querySelector('#root') ?? document.body).render(
  <StrictMode>
    <Boundary>
      <Layouts>
        <Page />
      </Layouts>
    </Boundary>
  </StrictMode>,
);
