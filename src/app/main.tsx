import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
// The base comes first, so that a component's own rules win.
import './ui/base.css';
import './ui/button.css';
import './ui/control.css';
import './ui/badge.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Boundary } from './shell/boundary.tsx';
import { App } from './shell/app.tsx';
import { startOffline } from './offline/offline.ts';
import { startAddress } from './shell/address.ts';
import { startRememberingModes } from './shell/modes.ts';
import { startKeyboard } from './shell/keyboard.ts';
import { startPlayback } from './playback/playback.ts';
import { startRunner } from './runs/runner.ts';
import { startTheme } from './theme/theme.ts';

startTheme();
startPlayback();
startAddress();
startRememberingModes();
startRunner();
startKeyboard();
startOffline();

createRoot(document.querySelector('#root') ?? document.body).render(
  <StrictMode>
    <Boundary>
      <App />
    </Boundary>
  </StrictMode>,
);
