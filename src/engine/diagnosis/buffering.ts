import { counted, numbered } from '../../text/phrases.ts';
import { Dependencies } from '../trace/dependencies.ts';
import { EventKind, NONE, type Trace } from '../trace/trace.ts';
import { ENDED, startWalk } from '../trace/walk.ts';
import { describeEvent, MOST_LISTED, type Endpoint } from './diagnosis.ts';
import type { Problem } from './problems.ts';

/** What the trace does not hold. */
interface BufferingInput {
  eagerBytes: number;
  /** The receive events of the messages that ranks send to themselves, by their send events. */
  selfReceives: ReadonlyMap<number, number>;
  /** The eager sends that stand in a user's own code. */
  ownSends: Iterable<number>;
}

const SELF_ADVICE = ' Use copy, or start the receive with irecv before the rank sends to itself.';
const ADVICE = ' Use sendrecv, or start the receive with irecv before the send and wait for it afterwards.';

/** Replays the run with every send waiting for its receive, and warns if it would then hang. */
export function needsBuffering(
  trace: Trace,
  { eagerBytes, selfReceives, ownSends }: BufferingInput,
): Problem[] {
  const { target } = trace.events.columns;
  const graph = new Dependencies(trace);
  const { send, recv } = trace.messages.columns;
  const selfSends = new Map([...selfReceives].map(([sent, received]) => [received, sent]));
  const partner = (event: number): number | undefined => {
    const message = graph.messageByEvent[event];
    if (message !== NONE) return send[message] === event ? recv[message] : send[message];
    return selfReceives.get(event) ?? selfSends.get(event);
  };
  /** The sends and receives whose other ends have been reached. */
  const matched: number[] = [];
  const reached = new Uint8Array(trace.events.length);
  const walk = startWalk(graph, {
    post: (event, kind) => {
      const other = partner(event);
      reached[event] = 1;
      if (other === undefined && kind === EventKind.recv) matched.push(event);
      if (other !== undefined && reached[other] === 1) matched.push(event, other);
      return false;
    },
    holds: () => false,
    end: () => {},
  });
  for (let first = 0; first < trace.ranks; first++) walk.release(first);
  for (let next = matched.pop(); next !== undefined; next = matched.pop()) walk.finish(next);

  const stuck = [...walk.at].filter((event) => event !== NONE);
  if (stuck.length === 0) return [];
  const ranks = [...new Set(stuck.map((event) => trace.rank(event)))].toSorted((a, b) => a - b);
  const buffered = stuck
    .flatMap((event) => trace.awaited(event))
    .filter((event) => trace.kind(event) === EventKind.eagerSend && walk.states[event] !== ENDED);
  // Posting a receive earlier does not help if nobody receives the send, or if it is inside a built-in.
  const own = new Set(ownSends);
  const mendable = buffered.find((event) => own.has(event) && partner(event) !== undefined);
  const advice = mendable === undefined ? '' : selfReceives.has(mendable) ? SELF_ADVICE : ADVICE;
  const message = `The run ends only because sends of fewer than ${counted(eagerBytes, 'byte')} are buffered. With larger messages ${numbered('rank', ranks)} would hang.${advice}`;
  const endpoints = buffered.slice(0, MOST_LISTED).map((event): Endpoint => ({
    rank: trace.rank(event),
    sending: true,
    peer: target[event],
    bytes: trace.bytes(event),
    site: describeEvent(trace, event).site,
  }));
  // Under this limit none of the sends that would block is buffered.
  const hangsUnder = buffered.reduce((least, event) => Math.min(least, trace.bytes(event)), eagerBytes);
  return [
    { kind: 'needs-buffering', message, ranks, site: endpoints[0]?.site, endpoints, eagerBytes: hangsUnder },
  ];
}
