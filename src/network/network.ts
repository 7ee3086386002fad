import type { Trace } from '../engine/index.ts';
import { alphaBeta, type AlphaBetaNetwork } from './models/alpha-beta/model.ts';
import { flow, type FlowNetwork } from './models/flow/model.ts';
import type { AlphaBeta, TimeModel } from './models/time-model.ts';
import type { ReplayOptions } from './replay.ts';
import type { Placement, Timing } from './timing.ts';

export const TIME_MODELS = { 'alpha-beta': alphaBeta, flow };

export type Network = AlphaBetaNetwork | FlowNetwork;
/** A network as people write it. */
export type WrittenNetwork = Partial<AlphaBetaNetwork> | FlowNetwork;

/** The model that an unchecked network names, or else the default one. */
export function timeModel({ model }: { model?: unknown }): TimeModel<Network> {
  const found = Object.entries(TIME_MODELS).find(([name]) => name === model)?.[1] ?? alphaBeta;
  return found as TimeModel<Network>;
}

export const asAlphaBeta = (network: Network): AlphaBeta => timeModel(network).asAlphaBeta(network);

/** All that decides a trace's times. A scenario is one. */
export interface TimingSetup extends Placement {
  network: Network;
}

export type TimeTrace = (trace: Trace, setup: TimingSetup, options?: ReplayOptions) => Timing;

/** A sweep makes thousands of short runs, and even a repeated import takes a while. */
const replays = new Map<TimeModel<Network>, Awaited<ReturnType<TimeModel<Network>['loadReplay']>>>();

/** What times traces on networks of this one's model. */
export async function loadTimer(network: Network): Promise<TimeTrace> {
  const model = timeModel(network);
  const replay = replays.get(model) ?? (await model.loadReplay());
  replays.set(model, replay);
  return (trace, setup, options) => replay(trace, setup.network, setup, options);
}
