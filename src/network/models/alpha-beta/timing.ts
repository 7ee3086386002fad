import { NONE, Ports, type Trace } from '../../../engine/index.ts';
import { Agenda } from '../../agenda.ts';
import { replay, type Carrier, type ReplayOptions } from '../../replay.ts';
import { nodeIndex, type Placement, type Timing } from '../../timing.ts';
import { latencyShare, pairParameters, wireBytes, type AlphaBeta } from '../time-model.ts';

/** Replays a trace where a transfer holds its two ports for α + nβ. */
export function timeAlphaBeta(
  trace: Trace,
  network: AlphaBeta,
  { ranksPerNode, arrivals }: Placement,
  { totalsOnly }: ReplayOptions = {},
): Timing {
  const ports = new Ports(trace.ranks);
  ports.reserve(trace.messages.length);
  /** The senders, by when their transfers end. */
  const underway = new Agenda<number>();
  const [inside, between] = [true, false].map((sameNode) => pairParameters(network, sameNode));
  const portHeldBy = new Int32Array(totalsOnly ? 0 : trace.messages.length);
  /** For send ports and then receive ports: the last message to leave each, and when. */
  const lastHolder = new Int32Array(2 * trace.ranks).fill(NONE);
  const freedAt = new Float64Array(2 * trace.ranks);

  const carrier: Carrier = {
    offer: (message, ordinal) =>
      ports.offer(message, trace.sender(message), trace.receiver(message), ordinal),
    start(now, onStart) {
      for (let index = 0, count = ports.start(); index < count; index++) {
        const rank = ports.started[index];
        const message = ports.transfers[rank];
        const peer = ports.receivers[rank];
        onStart(message);
        const sameNode = nodeIndex(rank, ranksPerNode) === nodeIndex(peer, ranksPerNode);
        const parameters = sameNode ? inside : between;
        const latency = parameters[0] * latencyShare(trace, message, sameNode);
        underway.add(rank, now + (latency + wireBytes(trace, message) * parameters[1]));
        if (totalsOnly) continue;
        portHeldBy[message] =
          lastHolder[freedAt[rank] > freedAt[trace.ranks + peer] ? rank : trace.ranks + peer];
      }
    },
    nextChange: () => underway.nextTime,
    arrive(now, onArrival) {
      for (let rank; (rank = underway.take(now)) !== undefined;) {
        const message = ports.transfers[rank];
        ports.release(rank);
        onArrival(message);
        if (totalsOnly) continue;
        const peer = ports.receivers[rank];
        lastHolder[rank] = lastHolder[trace.ranks + peer] = message;
        freedAt[rank] = freedAt[trace.ranks + peer] = now;
      }
    },
  };
  return { ...replay(trace, carrier, network.gamma, arrivals, totalsOnly), portHeldBy };
}
