import type { Network } from '../../network/network.ts';
import type { Display, Place, Zoom } from '../../scenario/links/display.ts';
import type { Op } from '../../scenario/scenario.ts';
import { clamp } from '../model/clamp.ts';
import type { Playhead } from '../model/playhead.ts';
import type { Recording } from '../model/recording.ts';
import type { RankWindow } from '../model/window.ts';
import type { Theme } from './theme.ts';

/** Text is placed by its baseline, this share of its size below its middle. */
export const BASELINE = 0.36;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Point, Size {}

export interface Paint {
  fill?: string | undefined;
  stroke?: string | undefined;
  strokeWidth?: number;
  dash?: number[] | undefined;
  alpha?: number | undefined;
}

/** What both a canvas and an SVG can draw. Text is centred on its `y`. */
export type Shape = Paint &
  (
    | ({ kind: 'rect'; radius?: number } & Box)
    | { kind: 'path'; d: string }
    | ({
        kind: 'text';
        text: string;
        size: number;
        weight?: number | undefined;
        anchor?: 'start' | 'middle' | 'end' | undefined;
      } & Point)
  );

export interface Layer {
  shapes: readonly Shape[];
  /** Set on a layer that stays the same from frame to frame: the area from its origin that a painter may keep as a bitmap. */
  still?: Size;
  /** A still layer that is slow to paint and the same in every step. */
  isLasting?: boolean;
  /** A still layer looks like an earlier one outside some boxes, so a painter that has that one may repaint only these. */
  changes?: { since: readonly Shape[] | undefined; boxes: Box[] };
  alpha?: number;
  /** Where its origin lies in the viewport. */
  at?: Point;
}

/** What is under the pointer. */
export interface Target {
  rank?: number | undefined;
  cell?: Place | undefined;
  message?: number | undefined;
  step?: number | undefined;
  /** Of the network. */
  link?: number | undefined;
  /** A cell of the traffic matrix. */
  pair?: number | undefined;
  /** On the bar of a collective, which opens to its messages. */
  isOnCall?: true;
}

export interface Scene {
  layers: Layer[];
  pick: (point: Point) => Target | undefined;
  /** For a view that scrolls: its whole height, the part that the playhead is in, and layers that playback is about to show. */
  scroll?: { height: number; current: Box; ahead?: () => Layer[] };
}

/** All that a picture depends on. */
export interface Frame {
  recording: Recording;
  op: Op;
  network: Network;
  playhead: Playhead;
  display: Omit<Display, 'step'>;
  hover: Target | undefined;
  /** The seconds that a time axis covers, where several runs share one. */
  span?: number | undefined;
  theme: Theme;
  width: number;
  height: number;
  scrollTop: number;
}

/** A picture of less width, such as a phone's, has short labels. */
export const NARROW = 560;

export function contains({ x, y, width, height }: Box, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

export function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function boxAround({ x, y }: Point, width: number, height = width): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function grown({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** Where a whole figure lies once the view has zoomed in on a part of `area`. */
export function magnified(area: Box, zoom: Zoom | undefined): Box {
  if (!zoom) return area;
  const [width, height] = [area.width * zoom.scale, area.height * zoom.scale];
  return {
    x: area.x - zoom.across * (width - area.width),
    y: area.y - zoom.along * (height - area.height),
    width,
    height,
  };
}

/** How far `value` is from `from` to `to`, between 0 and 1. */
export function fraction(value: number, from: number, to: number): number {
  return clamp((value - from) / (to - from), 0, 1);
}

export function blend(a: Box, b: Box, t: number): Box {
  const mix = (from: number, to: number): number => from + (to - from) * t;
  return {
    x: mix(a.x, b.x),
    y: mix(a.y, b.y),
    width: mix(a.width, b.width),
    height: mix(a.height, b.height),
  };
}

/** A safe guess, since views measure no fonts. */
export function textWidth(text: string, size: number): number {
  return text.length * size * 0.6;
}

/** The first of some texts that fits a width, or else the last, cut short. */
export function fitted(choices: string[], size: number, width: number): string {
  const most = Math.floor(width / (size * 0.53));
  return (
    choices.find(({ length }) => length <= most) ?? `${choices.at(-1)?.slice(0, Math.max(0, most - 1))}…`
  );
}

/** Label every n-th item so that labels are at least `room` apart; n is a power of two. */
export function labelStride(pitch: number, room: number): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(room / pitch)));
}

/** The part of a memo key that covers size, colours and the ranks in view. */
export function viewportKey({ width, height, theme }: Frame, { key }: RankWindow): string {
  return `${width}x${height} ${theme.name} ${key}`;
}
