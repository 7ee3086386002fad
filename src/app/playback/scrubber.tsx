import { useEffect, useRef, type JSX } from 'react';
import { useShallow } from 'zustand/shallow';
import { formatSeconds } from '../../text/units.ts';
import { firstPosition, secondsAt } from '../../views/model/playhead.ts';
import type { Recording } from '../../views/model/recording.ts';
import { buildTrack } from '../../views/model/track.ts';
import { stepPhase, stepTitle } from '../../views/words/narration.ts';
import { seek, seekNear } from './playback.ts';
import { exploredRun, panePlayhead, shownRuns, trackIn } from '../runs/runs.ts';
import { useStore, type State } from '../shell/store.ts';
import './scrubber.css';

const MOST_STEPS_MARKED = 16;
const PHASES_SAMPLED = 96;
/** Dragging to within this share of the track from a whole step stops on it. */
const SNAP = 0.006;

interface Segment {
  steps: number;
  label: string;
  /** For a segment too narrow for its label. */
  short: string;
}

/** A segment a step, or in a long run a segment a phase. */
function divideTrack(recording: Recording, lastStep: number): Segment[] {
  const first = firstPosition(recording) + 1;
  const count = lastStep - first + 1;
  if (count <= MOST_STEPS_MARKED)
    return Array.from({ length: count }, (_, index) => ({
      steps: 1,
      label: stepTitle(recording, first + index),
      short: first + index < 0 ? '' : `${first + index}`,
    }));
  const stride = Math.ceil(count / PHASES_SAMPLED);
  const segments: Segment[] = [];
  for (let index = 0; index < count; index += stride) {
    const label = stepPhase(recording, first + index).replace(/ \d+$/, '');
    const steps = Math.min(stride, count - index);
    const last = segments.at(-1);
    if (last?.label === label) last.steps += steps;
    else segments.push({ steps, label, short: '' });
  }
  return segments;
}

/** For several runs at once, whose phases differ. */
function numberedSegments(first: number, count: number): Segment[] {
  return Array.from({ length: count <= 2 * MOST_STEPS_MARKED ? count : 0 }, (_, index) => {
    const step = first + index;
    return { steps: 1, label: step < 0 ? 'Set-up' : `Step ${step}`, short: step < 0 ? '' : `${step}` };
  });
}

/** What stands beside the track, and what a screen reader says of the position. */
function describePosition(state: State, position: number): [shown: string, spoken: string] {
  const recording = exploredRun(state)?.recording;
  if (state.clock === 'time') return [formatSeconds(position, 3), formatSeconds(position, 3)];
  if (shownRuns(state).length > 1 || !recording) {
    const text = position <= -1 ? 'start' : `step ${Math.ceil(position) + 0}`;
    return [text, text];
  }
  const seconds = secondsAt(recording, panePlayhead(state));
  return [
    seconds === undefined ? '' : formatSeconds(seconds, 3),
    stepTitle(recording, panePlayhead(state).step),
  ];
}

/** The track and the clock follow the position directly, so that React does not render for each frame. */
export function Scrubber(): JSX.Element {
  const shown = useStore(useShallow(shownRuns));
  const clock = useStore((state) => state.clock);
  const answeredStep = useStore((state) => state.display.answered?.step);
  const fill = useRef<HTMLDivElement>(null);
  const slider = useRef<HTMLInputElement>(null);
  const reading = useRef<HTMLSpanElement>(null);
  const recordings = shown.flatMap((run) => run?.recording ?? []);
  const { first = 0, last = 0 } = buildTrack(recordings, clock, answeredStep) ?? {};
  const share = (position: number): string => `${(100 * (position - first)) / (last - first || 1)}%`;

  useEffect(() => {
    const show = (state: State): void => {
      if (!fill.current || !slider.current || !reading.current) return;
      const position = trackIn(state)?.clamp(state.position) ?? 0;
      const [text, spoken] = describePosition(state, position);
      fill.current.style.width = share(position);
      slider.current.value = `${position}`;
      slider.current.ariaValueText = spoken;
      reading.current.textContent = text;
    };
    show(useStore.getState());
    return useStore.subscribe(show);
  });

  function scrub(position: number): void {
    const stop = clock === 'steps' ? Math.round(position) : last;
    if (Math.abs(position - stop) < SNAP * (last - first)) seek(stop);
    else seekNear(position);
  }

  const segments =
    clock === 'time' || recordings.length === 0
      ? []
      : shown.length === 1
        ? recordings[0].memo(`segments ${last}`, () => divideTrack(recordings[0], last))
        : numberedSegments(first + 1, last - first);
  return (
    <>
      <div className="scrubber">
        <div className="scrubber-fill" ref={fill} />
        {segments.map(({ steps, label, short }, index) => (
          <div key={index} className="segment" style={{ flexGrow: steps }} aria-hidden="true">
            <span className="long">{label}</span>
            <span className="short">{short}</span>
          </div>
        ))}
        {shown.length > 1 &&
          shown.map((run, pane) => {
            const end = run?.recording && buildTrack([run.recording], clock)?.last;
            return end === undefined ? null : (
              <i
                key={pane}
                className={`finish series-${pane}`}
                style={{ left: share(end), top: `${12 + pane * 20}%` }}
              />
            );
          })}
        <input
          ref={slider}
          type="range"
          aria-label="Position"
          min={first}
          max={last}
          step="any"
          onInput={({ currentTarget }) => scrub(currentTarget.valueAsNumber)}
        />
      </div>
      <span className="clock" ref={reading} />
    </>
  );
}
