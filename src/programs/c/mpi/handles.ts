import { CallError } from '../../../engine/index.ts';
import { Ledger } from './ledger.ts';

/** Each kind of handle by its C type: what a message calls it, and its null handle. */
export const HANDLE_KINDS = {
  MPI_Comm: ['communicator', 'MPI_COMM_NULL'],
  MPI_Group: ['group', 'MPI_GROUP_NULL'],
  MPI_Datatype: ['datatype', 'MPI_DATATYPE_NULL'],
  MPI_Op: ['operation', 'MPI_OP_NULL'],
  MPI_Request: ['request', 'MPI_REQUEST_NULL'],
} as const;
export type HandleKind = keyof typeof HANDLE_KINDS;

const HANDLES_OF_A_KIND = 2 ** 27;

/** Handles count up from their kind's null handle. None is used twice, so a freed one stays known. */
export function nullHandle(kind: HandleKind): number {
  return (Object.keys(HANDLE_KINDS).indexOf(kind) + 9) * HANDLES_OF_A_KIND;
}

interface Caller {
  readonly callName: string;
  readonly session: { countHandles(change: number): void };
}

/** One rank's objects of one kind. */
export class Handles<Item> {
  readonly none: number;
  private readonly items = new Ledger<Item>();
  private latest: number;
  private readonly predefined: readonly Item[];
  private readonly kind: HandleKind;
  private readonly caller: Caller;

  constructor(kind: HandleKind, caller: Caller, predefined: readonly Item[] = []) {
    this.kind = kind;
    this.caller = caller;
    this.predefined = predefined;
    this.none = nullHandle(kind);
    this.latest = this.none + predefined.length;
  }

  /** Those that the program has made and not freed, oldest first. */
  get live(): Item[] {
    return this.items.values;
  }

  add(item: Item): number {
    this.caller.session.countHandles(1);
    this.items.add(++this.latest, item);
    return this.latest;
  }

  find(handle: number): Item {
    const index = handle - this.none - 1;
    const item =
      index >= 0 && index < this.predefined.length ? this.predefined[index] : this.items.get(handle);
    if (item !== undefined) return item;
    const [noun, nullName] = HANDLE_KINDS[this.kind];
    if (handle === this.none || handle === 0)
      throw this.misuse(`${handle ? nullName : 'a null pointer'} as its ${noun}`);
    if (handle > this.none && handle <= this.latest) throw this.misuse(`a freed ${noun}`);
    throw this.misuse(`an invalid ${noun}. Check that the variable was set, and the order of the arguments`);
  }

  remove(handle: number): void {
    if (this.items.take(handle) !== undefined) return this.caller.session.countHandles(-1);
    this.find(handle);
    throw this.misuse(`a predefined ${HANDLE_KINDS[this.kind][0]}, which cannot be freed`);
  }

  private misuse(what: string): CallError {
    return new CallError('bad-handle', `passes ${this.caller.callName} ${what}`);
  }
}
