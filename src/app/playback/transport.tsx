import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight, Pause, Play, RotateCcw } from 'lucide-react';
import type { JSX } from 'react';
import { CLOCKS, SPEEDS, START } from '../../scenario/links/display.ts';
import { capitalized } from '../../text/phrases.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { setSpeed, isAtEnd, seek, setClock, speedIn, stepBy, togglePlay } from './playback.ts';
import { isPredicting } from '../runs/runs.ts';
import { useStore } from '../shell/store.ts';
import { Scrubber } from './scrubber.tsx';
import './transport.css';

export function Transport(): JSX.Element {
  const playing = useStore((state) => state.playing);
  const atEnd = useStore(isAtEnd);
  const speed = useStore(speedIn);
  const clock = useStore((state) => state.clock);
  // Steps overlap in time, so that clock would show a part of the next one.
  const predicts = useStore(isPredicting);
  const [Icon, label] = playing ? [Pause, 'Pause'] : atEnd ? [RotateCcw, 'Replay'] : [Play, 'Play'];
  return (
    <footer className="transport">
      <div className="buttons">
        <IconButton
          className="button icon"
          icon={ChevronFirst}
          label="To the start"
          shortcut="Home"
          onClick={() => seek(START)}
        />
        <IconButton
          className="button icon"
          icon={ChevronLeft}
          label="Step back"
          shortcut="←"
          onClick={() => stepBy(-1)}
        />
        <button type="button" className="button primary play" title={`${label} (Space)`} onClick={togglePlay}>
          <Icon />
          <span>{label}</span>
        </button>
        <IconButton
          className="button icon"
          icon={ChevronRight}
          label="Step forward"
          shortcut="→"
          onClick={() => stepBy(1)}
        />
        <IconButton
          className="button icon"
          icon={ChevronLast}
          label="To the end"
          shortcut="End"
          onClick={() => seek(Infinity)}
        />
      </div>
      <Scrubber />
      {!predicts && (
        <select
          className="control"
          aria-label="Clock"
          title="Play step by step, or in simulated time"
          value={clock}
          onChange={({ target }) => setClock(CLOCKS[target.selectedIndex])}
        >
          {CLOCKS.map((name) => (
            <option key={name} value={name}>
              {capitalized(name)}
            </option>
          ))}
        </select>
      )}
      <select
        className="control"
        aria-label="Speed"
        value={speed}
        onChange={({ target }) => setSpeed(Number(target.value))}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
    </footer>
  );
}
