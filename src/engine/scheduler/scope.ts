import type { Communicator } from '../communicator.ts';
import type { Operation } from '../operations.ts';
import type { Location, Recorder } from '../trace/recorder.ts';

/** The part of a program that a task is in. */
export interface Scope {
  /** Where operations go that name no communicator. */
  readonly communicator: Communicator;
  /** The phase around this part, which the names of its own phases follow. */
  readonly outerPhase: number;
  /** Whether it lies in a built-in that a user's program calls. All of that is reported at the caller's line. */
  readonly isLibrary: boolean;
  /** If it is such a built-in itself: its first event. */
  readonly firstEvent: number | undefined;
  readonly parent: Scope | undefined;
}

/** A task's outermost part. */
export function taskScope(communicator: Communicator, outerPhase: number, isLibrary: boolean): Scope {
  return { communicator, outerPhase, isLibrary, firstEvent: undefined, parent: undefined };
}

/** Where a task is. */
export interface Position extends Location {
  site: number;
  phase: number;
  scope: Scope;
}

/** Names a phase, or goes into or out of a part. */
export function move(at: Position, operation: Operation, recorder: Recorder): void {
  const { scope } = at;
  if (operation.kind === 'phase') at.phase = recorder.phase(scope.outerPhase, operation.name);
  else if (operation.kind === 'enter') {
    const { group, on: communicator = scope.communicator.next(group), callSite } = operation;
    const isLibrary = scope.isLibrary || callSite !== undefined;
    if (callSite !== undefined) at.site = recorder.site(callSite, at.site);
    const firstEvent = callSite === undefined ? undefined : recorder.trace.events.length;
    at.scope = { communicator, outerPhase: at.phase, isLibrary, firstEvent, parent: scope };
  } else if (operation.kind === 'leave' && scope.parent) {
    if (scope.firstEvent !== undefined) recorder.call(at, scope.firstEvent);
    at.phase = scope.outerPhase;
    at.scope = scope.parent;
  }
}
