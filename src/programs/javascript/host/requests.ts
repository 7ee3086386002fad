import { ANY, type Request } from '../../../engine/index.ts';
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
  /** It is a receive, and no wait has yet brought what only its message can tell. */
  isOpen: boolean;
  private readonly namedSource: number | undefined;
  private readonly hasNamedTag: boolean;

  constructor(request: Request, { operation, weight }: Unyielded) {
    super(weight);
    this.request = request;
    this.isNonblocking = NONBLOCKING.has(operation.kind);
    this.isOpen = operation.kind === 'irecv';
    this.namedSource = operation.kind === 'irecv' && operation.from !== ANY ? operation.from : undefined;
    this.hasNamedTag = operation.kind === 'irecv' && operation.tag !== ANY;
  }

  override get fields(): Record<keyof Request, number | undefined> {
    const { source, tag, bytes } = this.request;
    if (!this.isOpen) return { source, tag, bytes };
    return { source: this.namedSource, tag: this.hasNamedTag ? tag : undefined, bytes: undefined };
  }
}

export const REQUEST = recordGuard(
  NOUNS.request,
  'write .source, .tag or .bytes, and find the data in the buffer that received it',
  helpNames('request'),
);
