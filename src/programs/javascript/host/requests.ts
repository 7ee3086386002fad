import { ANY, type Request } from '../../../engine/index.ts';
import type { MpiOperation } from '../../mpi/operations.ts';
import { Handle } from '../bridge/handles.ts';
import { NOUNS } from '../guest/host.ts';
import { helpNames, recordGuard } from './guards.ts';
import type { Unyielded } from './ledger.ts';

const NONBLOCKING = new Set(['isend', 'issend', 'irecv', 'collective']);

/** A request in a program's hands. */
export class UserRequest extends Handle {
  readonly noun = NOUNS.request;
  readonly request: Request;
  readonly isNonblocking: boolean;
  /** The receive, until a wait has brought what only its message can tell. */
  open: (MpiOperation & { kind: 'recv' | 'irecv' }) | undefined;

  constructor(request: Request, { operation, weight }: Unyielded) {
    super(weight);
    this.request = request;
    this.isNonblocking = NONBLOCKING.has(operation.kind);
    this.open = operation.kind === 'irecv' ? operation : undefined;
  }

  override get fields(): Record<keyof Request, number | undefined> {
    const { source, tag, bytes } = this.request;
    if (!this.open) return { source, tag, bytes };
    const { from } = this.open;
    return {
      source: from === ANY ? undefined : from,
      tag: this.open.tag === ANY ? undefined : tag,
      bytes: undefined,
    };
  }
}

export const REQUEST = recordGuard(
  NOUNS.request,
  'write .source, .tag or .bytes, and find the data in the buffer that received it',
  helpNames('request'),
);
