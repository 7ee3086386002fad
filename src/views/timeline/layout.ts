import { formatSeconds } from '../../text/units.ts';
import { clamp } from '../model/clamp.ts';
import { stepEnds } from '../model/playhead.ts';
import type { Recording } from '../model/recording.ts';
import { columnIndex, type RankWindow } from '../model/window.ts';
import { bowed, type Curve } from '../paint/curves.ts';
import { fraction, NARROW, type Box, type Frame } from '../paint/scene.ts';

const AXIS_HEIGHT = 42;
export const LEGEND_HEIGHT = 34;
const TALLEST_LANE = 170;

/** Simulated seconds once the run has been timed, and steps until then. */
interface TimelineClock {
  total: number;
  messageStart: (message: number) => number;
  messageEnd: (message: number) => number;
  eventStart: (event: number) => number;
  rankStart: (rank: number) => number;
  rankEnd: (rank: number) => number;
  format: (time: number) => string;
}

function chooseClock(recording: Recording, span = 0): TimelineClock {
  const { trace, timing } = recording;
  if (timing && timing.seconds > 0)
    return {
      total: Math.max(span, timing.seconds, stepEnds(recording)?.at(-1) ?? 0),
      messageStart: (message) => timing.messageStart[message],
      messageEnd: (message) => timing.messageEnd[message],
      eventStart: (event) => timing.eventStart[event],
      rankStart: (rank) => timing.rankStart[rank],
      rankEnd: (rank) => timing.rankEnd[rank],
      format: formatSeconds,
    };
  return {
    total: Math.max(1, trace.steps),
    messageStart: (message) => trace.messages.columns.step[message],
    messageEnd: (message) => trace.messages.columns.step[message] + 1,
    eventStart: (event) => trace.step(event) + 1,
    rankStart: () => 0,
    rankEnd: () => trace.steps,
    format: (time) => (Number.isInteger(time) ? `step ${time}` : ''),
  };
}

/** Where lanes and times lie in the picture. */
export class TimelineLayout {
  readonly clock: TimelineClock;
  readonly window: RankWindow;
  /** The times at the two edges. */
  readonly from: number;
  readonly to: number;
  readonly area: Box;
  readonly pitch: number;
  /** The height of a send or a receive. */
  readonly bar: number;
  private readonly recording: Recording;

  constructor({ recording, span, width, height }: Frame, window: RankWindow) {
    this.recording = recording;
    this.window = window;
    this.clock = chooseClock(recording, span);
    const { scale, along } = window.zoom;
    this.from = along * (this.clock.total - this.clock.total / scale);
    this.to = this.from + this.clock.total / scale;
    const left = width < NARROW ? 34 : 78;
    this.pitch = Math.min(TALLEST_LANE, (height - AXIS_HEIGHT - LEGEND_HEIGHT) / window.ranks.length);
    this.area = {
      x: left,
      y: AXIS_HEIGHT,
      width: width - left - 26,
      height: this.pitch * window.ranks.length,
    };
    this.bar = Math.min(
      clamp(this.pitch * 0.2, 15, 28),
      this.pitch * (window.isOverview ? 0.5 : this.pitch < 14 ? 0.42 : 0.3),
    );
  }

  shows(message: number): boolean {
    return this.clock.messageEnd(message) >= this.from && this.clock.messageStart(message) <= this.to;
  }

  /** A time out of view is at the edge. */
  x(time: number): number {
    return this.area.x + this.area.width * fraction(time, this.from, this.to);
  }

  y(rank: number): number {
    return this.area.y + (columnIndex(this.window, rank) + 0.5) * this.pitch;
  }

  /** A message's bar in a rank's lane: above the middle if it sends, below if it receives. */
  messageBar(message: number, rank: number): Box {
    const x = this.x(this.clock.messageStart(message));
    const length = this.x(this.clock.messageEnd(message)) - x;
    const sends = this.recording.trace.sender(message) === rank;
    return {
      x,
      y: this.y(rank) - (sends ? this.bar : 0),
      width: Math.max(1, length - (length > 6 ? 1.5 : 0)),
      height: this.bar,
    };
  }

  link(message: number): Curve {
    const { trace } = this.recording;
    const [from, to] = [trace.sender(message), trace.receiver(message)].map((rank) =>
      this.messageBar(message, rank),
    );
    return bowed(
      { x: from.x + from.width * 0.15, y: from.y + this.bar / 2 },
      { x: to.x + to.width * 0.85, y: to.y + this.bar / 2 },
      0,
      0,
    );
  }
}
