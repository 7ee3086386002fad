import type { JSX } from 'react';
import { useShallow } from 'zustand/shallow';
import { VIEWS } from '../../scenario/links/display.ts';
import { capitalized } from '../../text/phrases.ts';
import { chooseBands, type Band, type BandChoice } from '../../views/memory/bands.ts';
import { channelCount } from '../../views/model/channels.ts';
import { rankWindow } from '../../views/model/window.ts';
import { hidesMessages } from '../../views/timeline/folding.ts';
import { Tabs } from '../ui/tabs.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { shownRuns } from '../runs/runs.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import { showsBuffers } from './views.ts';
import './view-bar.css';

/** For a run whose channels work side by side. */
function ChannelPicker(): JSX.Element | null {
  const count = useStore((state) =>
    Math.max(0, ...shownRuns(state).map((run) => (run?.recording ? channelCount(run.recording) : 0))),
  );
  const channel = useStore(({ display }) => display.channel ?? count);
  if (count < 2) return null;
  return (
    <select
      className="control"
      aria-label="Channels to draw"
      value={Math.min(channel, count)}
      onChange={({ target }) =>
        setDisplay({ channel: target.selectedIndex > 0 ? target.selectedIndex - 1 : undefined })
      }
    >
      <option value={count}>All {count} channels</option>
      {Array.from({ length: count }, (_, index) => (
        <option key={index} value={index}>
          Channel {index}
        </option>
      ))}
    </select>
  );
}

/** Opens the Timeline's bars of whole calls. */
function MessagesToggle(): JSX.Element | null {
  const isOn = useStore(({ display }) => display.messages === true);
  const hasBars = useStore(
    (state) =>
      state.display.view === 'timeline' &&
      shownRuns(state).some((run) => run?.recording && hidesMessages(run.recording)),
  );
  if (!hasBars) return null;
  return (
    <Toggle label="Every message" on={isOn} onChange={(on) => setDisplay({ messages: on || undefined })} />
  );
}

function BufferToggles(): JSX.Element | null {
  const runs = useStore(useShallow(shownRuns));
  const display = useStore((state) => state.display);
  const collective = useStore((state) => state.scenario.collective);
  const recordings = runs.flatMap((run) =>
    run?.recording && !hasOwnArrays(run.scenario) ? run.recording : [],
  );
  if (recordings.length === 0 || collective === 'barrier' || !showsBuffers(display.view)) return null;
  const bands = (choice: BandChoice): Band[] =>
    recordings.flatMap((recording) =>
      chooseBands(recording, rankWindow(recording.trace.ranks, display.zoom), choice),
    );
  const [all, shown] = [bands({ input: true, scratch: true }), bands(display)];
  return (
    <div className="toggles">
      {(['input', 'scratch'] as const)
        .filter((name) => all.some(({ kind }) => kind === name))
        .map((name) => (
          <Toggle
            key={name}
            label={capitalized(name)}
            on={shown.some(({ kind }) => kind === name)}
            onChange={(on) => setDisplay({ [name]: on })}
          />
        ))}
      <Toggle label="Numbers" on={display.numbers} onChange={(numbers) => setDisplay({ numbers })} />
    </div>
  );
}

/** The choices that the view on screen has for its runs. */
export function ViewOptions(): JSX.Element {
  return (
    <>
      <ChannelPicker />
      <MessagesToggle />
      <BufferToggles />
    </>
  );
}

export function ViewTabs(): JSX.Element {
  const current = useStore((state) => state.display.view);
  const hasArrays = useStore(({ scenario, display }) => hasOwnArrays(scenario, display.pane));
  // A storyboard is made of buffers.
  const names = VIEWS.filter((name) => !hasArrays || name !== 'storyboard');
  return (
    <Tabs
      label="View"
      names={names}
      current={names.includes(current) ? current : 'buffers'}
      onPick={(view) => setDisplay({ view })}
    />
  );
}
