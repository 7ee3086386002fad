// All that other folders use of the engine. Rank programs import api.ts, the part that users' programs see too.
// matching/orders.ts is left out, so that it loads only with a user's program.
export * from './api.ts';
export { excessMessage, FEWER_RANKS, Meter } from './budget.ts';
export { Communicator } from './communicator.ts';
export type { Channel } from './channel.ts';
export { among, onCommunicator, start, startOn } from './composition.ts';
export { LIMITS, type Limits } from './limits.ts';
export type { Operation } from './operations.ts';
export { requireWhole } from './data/bounds.ts';
export { discard, discardLarge } from './data/discard.ts';
export { Expressions, FIRST_RANK, holdsData, SHARED, UNSET, UNTOUCHED } from './data/expressions.ts';
export {
  blockAt,
  blockBytes,
  blockStart,
  equalLayout,
  extentBytes,
  listedLayout,
  totalBytes,
  type Layout,
} from './data/layout.ts';
export { emptyBuffer, INPUT, Memory, OUTPUT, store, type Fill } from './data/memory.ts';
export { Piece } from './data/piece.ts';
export { RangeMap, RangeMaps } from './data/range-map.ts';
export { smallInteger } from './data/small-integer.ts';
export { isSameList, Span, requireSpan, scratchSpan, type Range } from './data/span.ts';
export { firstIndex, Table, type Column } from './data/table.ts';
export {
  describeEvent,
  lineNote,
  MOST_LISTED,
  OWN_SOURCE,
  parseSite,
  type Act,
  type Diagnosis,
  type Endpoint,
  type Mismatch,
  type Site,
  type WrongData,
} from './diagnosis/diagnosis.ts';
export {
  CallError,
  LimitError,
  MisuseError,
  noOperation,
  noRequest,
  ProblemList,
  SourceError,
  type Problem,
} from './diagnosis/problems.ts';
export { Choices } from './matching/choices.ts';
export type { Decision } from './matching/decisions.ts';
export { Ports } from './scheduler/ports.ts';
export { hasEnded } from './scheduler/receipt.ts';
export { Scheduler, type RunSize } from './scheduler/scheduler.ts';
export type { RankSetup, RunSetup, Scratch } from './scheduler/setup.ts';
export { Dependencies } from './trace/dependencies.ts';
export type { Totals } from './trace/recorder.ts';
export {
  BEFORE_FIRST_STEP,
  EventKind,
  isSend,
  NONE,
  PHASE_SEPARATOR,
  rowsOfStep,
  Trace,
  transferables,
  type TraceBatch,
} from './trace/trace.ts';
export { startWalk } from './trace/walk.ts';
