import { emptyBuffer, store, type RangeMap, type Trace } from '../../engine/index.ts';
import type { RunFacts } from './facts.ts';

/** A buffer after the first `count` of the rank's `writes`. It is valid until the next call. */
export type Replay = (buffer: number, writes: readonly number[], count: number) => RangeMap;

/** One rank's buffers at any moment, rebuilt from its own writes. Going forward costs only the writes between. */
export function replayRank(facts: RunFacts, trace: Trace, rank: number): Replay {
  let buffers: RangeMap[] = [];
  let applied = Infinity;
  const contents = (id: number): RangeMap => (buffers[id] ??= emptyBuffer(Infinity));

  function rewind(): void {
    buffers = [];
    applied = 0;
    for (const { buffer, start, bytes, node, offset } of facts.buffers(rank).fills)
      store(contents(buffer), start, bytes, node, offset);
  }

  return (buffer, writes, count) => {
    if (count < applied) rewind();
    const { buffer: target, start, bytes, node, offset } = trace.writes.columns;
    for (; applied < count; applied++) {
      const row = writes[applied];
      store(contents(target[row]), start[row], bytes[row], node[row], offset[row]);
    }
    return contents(buffer);
  };
}
