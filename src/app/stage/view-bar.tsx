import type { JSX } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Workload } from '../../collectives/collective.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { VIEWS, type ViewName } from '../../scenario/links/display.ts';
import { capitalized } from '../../text/phrases.ts';
import { chooseBands, type Band, type BandChoice } from '../../views/memory/bands.ts';
import { channelCount } from '../../views/model/channels.ts';
import { numbersLegend } from '../../views/memory/numbers.ts';
import { rankWindow } from '../../views/model/window.ts';
import { Tabs } from '../ui/tabs.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { exploredRun, shownRuns } from '../runs/runs.ts';
import { hasOwnArrays } from '../../scenario/choice.ts';
import { setDisplay, useStore } from '../shell/store.ts';
import './view-bar.css';

function showsBuffers(view: ViewName): boolean {
  return view === 'buffers' || view === 'storyboard';
}

/** For a run whose channels work side by side. */
export function ChannelPicker(): JSX.Element | null {
  const count = useStore((state) =>
    Math.max(0, ...shownRuns(state).map((run) => (run?.recording ? channelCount(run.recording) : 0))),
  );
  const channel = useStore(({ display }) => display.channel ?? count);
  if (count < 2) return null;
  return (
    <select
      className="control channel-picker"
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

/** Opens the calls on a program's Timeline. */
export function MessagesToggle(): JSX.Element | null {
  const isOn = useStore(({ display }) => display.messages === true);
  const hasBars = useStore((state) => {
    const run = exploredRun(state);
    return (
      state.display.view === 'timeline' && run?.scenario.standalone && run.recording?.timing !== undefined
    );
  });
  if (!hasBars) return null;
  return (
    <Toggle label="Every message" on={isOn} onChange={(on) => setDisplay({ messages: on || undefined })} />
  );
}

export function BufferToggles(): JSX.Element | null {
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

/** What the collective is for, and how to read its buffers. */
function keyTo(collective: Workload): string {
  const { title, summary, reduces, sized } = COLLECTIVES[collective];
  const marks = reduces
    ? 'a stripe is one rank’s contribution'
    : 'a colour is the rank that the data came from';
  const goal = `${title}: ${summary.charAt(0).toLowerCase()}${summary.slice(1)}`;
  return sized === 'none' ? goal : `${goal} A column is one rank’s memory, and ${marks}.`;
}

/** Says what the picture leaves out or makes up. Where it does neither, `withKey` says how to read it. */
export function Caption({ withKey = false }: { withKey?: boolean }): JSX.Element | null {
  const scenario = useStore((state) => exploredRun(state)?.recording && exploredRun(state)?.scenario);
  const { zoom, numbers, view } = useStore((state) => state.display);
  if (!scenario || !showsBuffers(view) || hasOwnArrays(scenario)) return null;
  const heat = COLLECTIVES[scenario.collective].reduces
    ? 'The stronger the blue, the more contributions; slate holds all.'
    : 'Each block has its origin’s colour.';
  const legend = rankWindow(scenario.ranks, zoom).isOverview
    ? `${heat} Messages are bundled.`
    : numbers
      ? numbersLegend(scenario)
      : withKey && !scenario.standalone && keyTo(scenario.collective);
  return legend ? <p className="caption">{legend}</p> : null;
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
