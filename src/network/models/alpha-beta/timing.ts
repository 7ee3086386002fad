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
  ports.offers.reserve(trace.messages.length);
  /** The senders, by when their transfers end. */
  const underway = new Agenda<number>();
  const [inside, between] = [true, false].map((sameNode) => pairParameters(network, sameNode));
  const portHeldBy = new Int32Array(totalsOnly ? 0 : trace.messages.length);
  /** For send ports and then receive ports: the last message to leave each, and when. */
  const lastHolder = new Int32Array(2 * trace.ranks).fill(NONE);
  const freedAt = new Float64Array(2 * trace.ranks);

  const { started, transfers, receivers } = ports;
  const nodes = Int32Array.from({ length: trace.ranks }, (_, rank) => nodeIndex(rank, ranksPerNode));

  const carrier: Carrier = {
    offer: (message, sender, receiver, ordinal) => ports.offers.add(message, sender, receiver, ordinal),
    start(now, onStart) {
      for (let index = 0, count = ports.start(); index < count; index++) {
        const rank = started[index];
        const message = transfers[rank];
        const peer = receivers[rank];
        onStart(message);
        const sameNode = nodes[rank] === nodes[peer];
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
        const message = transfers[rank];
        ports.release(rank);
        onArrival(message);
        if (totalsOnly) continue;
        const peer = receivers[rank];
        lastHolder[rank] = lastHolder[trace.ranks + peer] = message;
        freedAt[rank] = freedAt[trace.ranks + peer] = now;
      }
    },
  };
  return { ...replay(trace, carrier, network.gamma, arrivals, totalsOnly), portHeldBy };
}
