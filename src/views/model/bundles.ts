import { rowsOfStep } from '../../engine/index.ts';
import { isOnChannel } from './channels.ts';
import type { Moment } from './moment.ts';
import type { Recording } from './recording.ts';
import { inWindow, type RankWindow } from './window.ts';

export const GROUPS = 32;

/** The messages from one group of neighbouring ranks to another, or within one. */
export interface Bundle {
  from: number;
  to: number;
  messages: number;
  /** The first of them. */
  message: number;
  /** At a moment of simulated time: the share of its way that the first has come. */
  share: number | undefined;
}

function groupIndex({ first, count }: RankWindow, rank: number): number {
  return Math.floor(((rank - first) * GROUPS) / count);
}

/** Those of a step, or those under way at a moment. */
export function bundleMessages(recording: Recording, window: RankWindow, when: number | Moment): Bundle[] {
  const { trace } = recording;
  const bundles = new Map<number, Bundle>();
  const add = (message: number, share?: number): void => {
    const sender = trace.sender(message);
    const receiver = trace.receiver(message);
    if (!inWindow(window, sender) || !inWindow(window, receiver) || !isOnChannel(recording, message)) return;
    const from = groupIndex(window, sender);
    const to = groupIndex(window, receiver);
    const bundle = bundles.get(from * GROUPS + to);
    if (bundle) bundle.messages++;
    else bundles.set(from * GROUPS + to, { from, to, messages: 1, message, share });
  };
  if (typeof when === 'number') {
    const [first, end] = rowsOfStep(trace.messages, when);
    for (let message = first; message < end; message++) add(message);
  } else when.forEachUnderWay(add);
  return [...bundles.values()];
}
