import { ANY, type Request } from '../../../engine/index.ts';
import { Handle } from '../bridge/handles.ts';
import { NOUNS } from '../guest/host.ts';
import type { Native } from './caller.ts';
import { helpNames, recordGuard } from './guards.ts';
import type { Unyielded } from './ledger.ts';

const NONBLOCKING = new Set(['isend', 'issend', 'irecv', 'collective']);

/** A request in a program's hands. There may be a million, so it is small. */
export class UserRequest extends Handle {
  readonly request: Request;
  readonly isNonblocking: boolean;
  /** Of a receive, until a wait has brought what only its message can tell: the source that it names. */
  openFrom: number | typeof ANY | undefined;
  private readonly hasNamedTag: boolean;

  constructor(request: Request, { operation, weight }: Unyielded) {
    super(weight);
    this.request = request;
    this.isNonblocking = NONBLOCKING.has(operation.kind);
    this.openFrom = operation.kind === 'irecv' ? operation.from : undefined;
    this.hasNamedTag = operation.kind === 'irecv' && operation.tag !== ANY;
  }

  get noun(): string {
    return NOUNS.request;
  }

  get fields(): Record<keyof Request, number | undefined> {
    return { source: this.field('source'), tag: this.field('tag'), bytes: this.field('bytes') };
  }

  field(name: keyof Request): number | undefined {
    const { openFrom, request } = this;
    if (openFrom === undefined || (name === 'tag' && this.hasNamedTag)) return request[name];
    return name === 'source' && openFrom !== ANY ? openFrom : undefined;
  }
}

export const REQUEST = recordGuard(
  NOUNS.request,
  'write .source, .tag or .bytes, and find the data in the buffer that received it',
  helpNames('request'),
);

export const REQUEST_FIELDS = Object.fromEntries(
  helpNames('request').map((name): [string, Native] => [
    name,
    (_, self) => (self instanceof UserRequest ? self.field(name as keyof Request) : undefined),
  ]),
);
