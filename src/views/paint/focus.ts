import { NONE } from '../../engine/index.ts';
import { pathTo } from '../memory/provenance.ts';
import { inWindow, type RankWindow } from '../model/window.ts';
import type { Frame, Point, Shape } from './scene.ts';
import { discShape } from './shapes.ts';

/** The step whose result the buffers show: a step under way has not changed them yet. */
export function settledStep({ step, progress }: Frame['playhead']): number {
  return progress < 1 ? step - 1 : step;
}

export function isFocusedRank({ display, hover }: Frame, rank: number): boolean {
  return rank === display.rank || rank === hover?.rank;
}

/** The part of a memo key that covers which ranks and messages are drawn strongly. */
export function focusKey({ display, hover }: Frame): string {
  return `${display.rank} ${hover?.rank} ${hover?.message}`;
}

/** The selected and the hovered rank, as far as they are in a window. */
export function focusedRanks({ display, hover }: Frame, window: RankWindow): number[] {
  return [...new Set([display.rank, hover?.rank])]
    .filter((rank) => rank !== undefined)
    .filter((rank) => inWindow(window, rank));
}

/** The messages on the selected cell's path. */
export function pathMessages({ recording, display, playhead }: Frame): number[] {
  const hops = display.cell ? pathTo(recording, display.cell, settledStep(playhead)).hops : [];
  return hops.map(({ message }) => message).filter((message) => message !== NONE);
}

/** Whether to draw a message strongly: it is hovered, or a selected or hovered rank sends or receives it. */
export function isFocusedMessage(frame: Frame, message: number): boolean {
  const { trace } = frame.recording;
  return (
    message === frame.hover?.message ||
    isFocusedRank(frame, trace.sender(message)) ||
    isFocusedRank(frame, trace.receiver(message))
  );
}

export function focusRing({ display, theme }: Frame, rank: number, at: Point, diameter: number): Shape {
  const stroke = rank === display.rank ? theme.text : theme.muted;
  return discShape(at, diameter, { stroke, strokeWidth: 2 });
}

/** Without a selection that names a rank which the run lacks. */
export function selectionWithin(display: Frame['display'], ranks: number): Frame['display'] {
  const fits = Math.max(display.rank ?? 0, display.cell?.rank ?? 0) < ranks;
  return fits ? display : { ...display, rank: undefined, cell: undefined };
}
