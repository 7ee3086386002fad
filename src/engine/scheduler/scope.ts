import type { Communicator } from '../communicator.ts';
import type { Operation } from '../operations.ts';
import type { Location, Recorder } from '../trace/recorder.ts';

/** The part of a program that a task is in. */
export interface Scope {
  /** Where operations go that name no communicator. */
  communicator: Communicator;
  /** The phase around this part, which the names of its own phases follow. */
  outerPhase: number;
  /** Whether it lies in a built-in that a user's program calls. All of that is reported at the caller's line. */
  isLibrary: boolean;
  /** The scope to go back to. If this part is such a built-in itself, `firstEvent` is its first event. */
  outer: (Scope & { firstEvent: number | undefined }) | undefined;
}

/** Where a task is. */
export interface Position extends Location, Scope {
  site: number;
  phase: number;
}

/** Names a phase, or goes into or out of a part. */
export function move(at: Position, operation: Operation, recorder: Recorder): void {
  const { communicator, outerPhase, isLibrary, outer } = at;
  if (operation.kind === 'phase') at.phase = recorder.phase(outerPhase, operation.name);
  else if (operation.kind === 'enter') {
    const { group, on = communicator.next(group), callSite } = operation;
    const firstEvent = callSite === undefined ? undefined : recorder.trace.events.length;
    if (callSite !== undefined) at.site = recorder.site(callSite, at.site);
    at.outer = { communicator, outerPhase, isLibrary, outer, firstEvent };
    at.communicator = on;
    at.outerPhase = at.phase;
    at.isLibrary = isLibrary || callSite !== undefined;
  } else if (operation.kind === 'leave' && outer) {
    if (outer.firstEvent !== undefined) recorder.call(at, outer.firstEvent);
    at.phase = outerPhase;
    at.communicator = outer.communicator;
    at.outerPhase = outer.outerPhase;
    at.isLibrary = outer.isLibrary;
    at.outer = outer.outer;
  }
}
