import { CircleHelp, Keyboard } from 'lucide-react';
import { Fragment, type JSX } from 'react';
import { MODES } from '../../scenario/links/display.ts';
import { OpenButton } from '../open/open-button.tsx';
import { Popover } from '../ui/popover.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { CopyButton } from '../ui/copy-button.tsx';
import { ShareButtons } from './share-buttons.tsx';
import { currentLink } from './address.ts';
import { returnToMode } from './modes.ts';
import { SHORTCUTS } from './keyboard.ts';
import { useStore } from './store.ts';
import { ThemeButton } from '../theme/theme-button.tsx';
import { chapterLink } from '../story/entrance.ts';
import './header.css';

export function Header(): JSX.Element {
  const mode = useStore((state) => state.display.mode);
  return (
    <header className="header">
      <img src="./icon.svg" alt="" />
      <h1>Collective Explorer</h1>
      <Tabs label="Mode" className="modes" names={MODES} current={mode} onPick={returnToMode} />
      <a className="quiet introduction" href={chapterLink()} aria-label="Introduction" title="Introduction">
        <CircleHelp />
      </a>
      <Popover
        label="Keyboard shortcuts"
        align="end"
        trigger={
          <button
            type="button"
            className="quiet keys"
            aria-label="Keyboard shortcuts"
            title="Keyboard shortcuts"
          >
            <Keyboard />
          </button>
        }
      >
        {() => (
          <dl className="shortcuts">
            {SHORTCUTS.map(([keys, action]) => (
              <Fragment key={keys}>
                <dt>{keys}</dt>
                <dd>{action}</dd>
              </Fragment>
            ))}
          </dl>
        )}
      </Popover>
      <ThemeButton />
      <OpenButton />
      <ShareButtons />
      <CopyButton label="Copy link" className="button primary copy" text={currentLink} />
    </header>
  );
}
