import { describeEvent, NONE, type Act, type Trace, type WrongData } from '../engine/index.ts';
import { Contributions, type Tally } from './contributions.ts';

/** Faults that one reduction introduces, and that every later one inherits. */
const INHERITED: Partial<Record<string, (tally: Tally) => boolean>> = {
  'doubled-contribution': ({ doubled }) => doubled.length > 0,
  'operand-order': ({ ordered }) => !ordered,
  'missing-data': ({ hasUnset }) => hasUnset,
  'misplaced-data': ({ aligned }) => !aligned,
};

type WrongCell = WrongData['cell'];

/** The writes to the first byte of a cell, oldest first, among those made before an event. */
function writeHistory(trace: Trace, { rank, buffer, offset }: WrongCell, before = Infinity): number[] {
  const { writes } = trace;
  const { columns } = writes;
  const rows: number[] = [];
  for (let row = 0; row < writes.length && columns.clock[row] <= before; row++) {
    const skip = offset - columns.start[row];
    if (columns.buffer[row] !== buffer || skip < 0 || skip >= columns.bytes[row]) continue;
    if (trace.rank(columns.event[row]) === rank) rows.push(row);
  }
  return rows;
}

/** Goes back past the messages that only passed a cell on to the same place on another rank. */
function sourceHistory(trace: Trace, cell: WrongCell, history: number[]): number[] {
  const { message, fromBuffer, fromStart, start } = trace.writes.columns;
  for (let rows = history; ;) {
    const last = rows[rows.length - 1];
    if (message[last] === NONE || fromBuffer[last] !== cell.buffer || fromStart[last] !== start[last])
      return rows;
    const sender = { ...cell, rank: trace.sender(message[last]) };
    const earlier = writeHistory(trace, sender, trace.messages.columns.send[message[last]]);
    if (earlier.length === 0) return rows;
    rows = earlier;
  }
}

/**
 * The event that made a cell wrong: the reduction that introduced the fault, else the write that destroyed a
 * contribution, else the last write before the value was merely passed on. The trace must hold its writes.
 */
export function findCause(trace: Trace, kind: string, { cell, missing = [] }: WrongData): Act | undefined {
  const { expressions, writes } = trace;
  const { node, event, step, offset, bytes, start } = writes.columns;
  const actAt = (row: number): Act => ({ ...describeEvent(trace, event[row]), step: step[row] });
  const history = writeHistory(trace, cell);
  const last = history.at(-1);
  if (last === undefined) return undefined;
  if (kind === 'input-changed' || kind === 'stray-write') return actAt(history[0]);

  const contributions = new Contributions(expressions);
  const inherits = (some: number): boolean =>
    !expressions.isLeaf(some) && (INHERITED[kind]?.(contributions.tally(some)) ?? false);
  if (inherits(node[last])) {
    let culprit = node[last];
    for (let next: number | undefined = culprit; next !== undefined;) {
      culprit = next;
      next = [expressions.left(culprit), expressions.right(culprit)].find(inherits);
    }
    // Chunks of a vector share nodes, so prefer the reduction of this very chunk.
    const at = offset[last] + cell.offset - start[last];
    const makers = [...node.subarray(0, writes.length).keys()].filter((row) => node[row] === culprit);
    return actAt(makers.find((row) => offset[row] <= at && at < offset[row] + bytes[row]) ?? makers[0]);
  }

  const source = sourceHistory(trace, cell, history);
  const held = source.findLastIndex((row) =>
    contributions.tally(node[row]).ranks.some((rank) => missing.includes(rank)),
  );
  return actAt(source.at(held < 0 ? -1 : held + 1) ?? last);
}
