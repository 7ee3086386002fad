import { LIMITS, Meter, NONE, type Trace } from '../../../engine/index.ts';
import { Agenda } from '../../agenda.ts';
import { busiestLinks } from '../../bottleneck.ts';
import { LoadLog } from '../../loads.ts';
import { replay, type Carrier, type ReplayOptions } from '../../replay.ts';
import { nodeCount, type Placement, type Timing } from '../../timing.ts';
import { gridDims } from '../../topologies/registry.ts';
import { allPairsShares, isEvenExchange } from './all-pairs.ts';
import { Connections } from './connections.ts';
import { Drains } from './drains.ts';
import { Forecast, requireFewHops } from './forecast.ts';
import { Links } from './links.ts';
import {
  buildFabric,
  ENVELOPE_BYTES,
  findPath,
  messageRoute,
  transferLatency,
  type Flow,
} from './transfers.ts';
import { joinTwins } from './twins.ts';
import { Watch } from './watch.ts';

/**
 * Replays a trace where a transfer waits its route's latency and then drains through links that it shares with others.
 * Throws a `LimitError` if the sharing takes too much work.
 */
export function timeFlow(
  trace: Trace,
  network: Flow,
  { ranksPerNode, arrivals }: Placement,
  { recordsLoads = false, limits = LIMITS, totalsOnly }: ReplayOptions = {},
): Timing {
  const placed = { ranks: trace.ranks, ranksPerNode };
  const fabric = buildFabric(network, placed);
  requireFewHops(trace, limits, (message) => messageRoute(fabric, trace, message, ranksPerNode).length);
  const memories = network.memoryBandwidth ? nodeCount(placed) : 0;
  const bandwidth = Float64Array.from(
    { length: fabric.links.length + memories },
    (_, link) => fabric.links[link]?.bandwidth ?? network.memoryBandwidth,
  );
  const log = recordsLoads ? new LoadLog(fabric.links.length) : undefined;
  const work = new Meter('linkShares', limits);
  const connections = new Connections(trace, (message) =>
    findPath(network, fabric, trace, message, ranksPerNode),
  );
  const twins = joinTwins(connections.allPaths(), bandwidth);
  const drains = new Drains();
  const links = new Links(bandwidth, drains, work, log && new Watch(log, bandwidth, twins));
  const dims = gridDims(network.topology, placed);
  // The grid foretells an even exchange better than its pace, which at the start is many times as slow as later.
  const isKnownToFit =
    dims && allPairsShares({ ...placed, dims }) <= limits.linkSharesAhead && isEvenExchange(trace);
  const forecast = isKnownToFit ? undefined : new Forecast(trace, work, limits, () => links.sharedEndTimes());
  const carried = new Float64Array(bandwidth.length);
  /** Drains by when their latency is over. */
  const delayed = new Agenda<number>();
  const offered: number[] = [];
  let offeredCount = 0;

  function begin(message: number, now: number): void {
    const connection = connections.of(message);
    const { path } = connection;
    const { route } = path;
    const bytes = trace.messageBytes(message) / path.dataShare;
    const drain = connection.start(drains, message, bytes + ENVELOPE_BYTES);
    work.add(route.length);
    log?.carry(route, trace.messageBytes(message));
    for (let hop = 0; hop < route.length; hop++) carried[route[hop]] += bytes + ENVELOPE_BYTES;
    delayed.add(drain, now + transferLatency(path, bytes));
  }

  function release(drain: number, now: number): void {
    if (--drains.columns.holds[drain] === 0) links.add(drain, now);
  }

  const carrier: Carrier = {
    offer: (message) => (offered[offeredCount++] = message),
    start(now, onStart) {
      for (let index = 0; index < offeredCount; index++) {
        onStart(offered[index]);
        begin(offered[index], now);
      }
      offeredCount = 0;
      links.settle(now);
    },
    nextChange: () => Math.min(delayed.nextTime, links.nextEnd()),
    arrive(now, onArrival) {
      const count = links.end(now);
      for (let index = 0; index < count; index++) {
        const drain = links.ended[index];
        const next = drains.columns.next[drain];
        if (next !== NONE) release(next, now);
        onArrival(drains.columns.message[drain]);
        drains.drop(drain);
      }
      if (count > 0) forecast?.arrive(count);
      for (let drain; (drain = delayed.take(now)) !== undefined;) release(drain, now);
    },
  };
  const timing = replay(trace, carrier, network.gamma ?? 0, arrivals, totalsOnly);
  return { ...timing, loads: log?.finish(), busiest: busiestLinks(fabric, carried, timing.seconds) };
}
