import { Dependencies, EventKind, NONE, type Problem, type Trace } from '../engine/index.ts';

/** A set of ranks as ascending [first, end) intervals, flattened. */
type RankSet = readonly number[];

function union(a: RankSet, b: RankSet): RankSet {
  if (a === b) return a;
  const merged: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const fromA = j >= b.length || (i < a.length && a[i] <= b[j]);
    const [first, end] = fromA ? [a[i++], a[i++]] : [b[j++], b[j++]];
    const last = merged.length - 1;
    if (last > 0 && first <= merged[last]) merged[last] = Math.max(merged[last], end);
    else merged.push(first, end);
  }
  return merged;
}

export function hasHeard(ranks: RankSet, rank: number): boolean {
  return ranks.findLastIndex((edge) => edge <= rank) % 2 === 0;
}

/** For each rank, whom it has heard from through any chain of messages, once `lastStep` is over. */
export function heardFrom(trace: Trace, lastStep = Infinity): RankSet[] {
  const { task, target } = trace.events.columns;
  const { send, recv, step: messageStep } = trace.messages.columns;
  const { messageByEvent } = new Dependencies(trace);
  const heard: RankSet[] = Array.from({ length: trace.ranks }, (_, own) => [own, own + 1]);
  const heardAtPosting = new Map<number, RankSet>();
  /** What each task has waited for since its previous event. Those have ended by its next one. */
  const awaited: number[][] = Array.from({ length: trace.tasks }, () => []);

  const settle = (own: number): void => {
    for (const event of awaited[own].splice(0)) {
      if (trace.kind(event) === EventKind.start) {
        settle(target[event]);
        heard[own] = union(heard[own], heard[target[event]]);
      }
      const message = messageByEvent[event];
      // The end of a buffered send says nothing about its receiver.
      if (message === NONE || trace.kind(event) === EventKind.eagerSend) continue;
      if (messageStep[message] > lastStep) continue;
      heard[own] = union(
        heard[own],
        heardAtPosting.get(send[message] === event ? recv[message] : send[message]) ?? [],
      );
    }
  };

  for (let event = 0; event < trace.events.length && trace.step(event) <= lastStep; event++) {
    const own = task[event];
    if (trace.kind(event) !== EventKind.wait) settle(own);
    if (trace.kind(event) === EventKind.start) heard[target[event]] = heard[own];
    if (messageByEvent[event] !== NONE) heardAtPosting.set(event, heard[own]);
    for (const other of trace.awaited(event)) awaited[own].push(other);
  }
  for (let rank = 0; rank < trace.ranks; rank++) settle(rank);
  return heard.slice(0, trace.ranks);
}

/** A barrier moves no data, so its result is an order: no rank may leave before it has heard from all. */
export function verifySynchrony(trace: Trace): Problem[] {
  const heard = heardFrom(trace);
  const ranks = [...heard.keys()].filter((own) => heard[own][0] > 0 || heard[own][1] < trace.ranks);
  if (ranks.length === 0) return [];
  const [first, end] = heard[ranks[0]];
  const message = `Rank ${ranks[0]} can leave the barrier before rank ${first > 0 ? 0 : end} has entered: no chain of messages leads from the one to the other.`;
  return [{ kind: 'left-early', message, ranks }];
}
