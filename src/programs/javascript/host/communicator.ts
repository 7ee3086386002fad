import { COLLECTIVE_NAMES, type CollectiveName } from '../../../collectives/collective.ts';
import { NOTHING } from '../../../engine/index.ts';
import type { Membership, MpiOperation } from '../../mpi/operations.ts';
import * as api from '../api.ts';
import { Handle } from '../bridge/handles.ts';
import { NOUNS } from '../guest/host.ts';
import { API_HELP } from '../help.ts';
import { checkerFor } from './arguments.ts';
import type { Native } from './caller.ts';
import { badArgument, guard, helpNames, noSuchField } from './guards.ts';
import { Unyielded } from './ledger.ts';
import { parameterTexts, signatureFor } from './signatures.ts';

type Maker = (...args: unknown[]) => object;

/** A communicator in a program's hands. Like `send` and `recv`, its methods only make operations. */
export class UserCommunicator extends Handle {
  readonly membership: Membership;

  constructor(membership: Membership) {
    super(1);
    this.membership = membership;
  }

  get noun(): string {
    return NOUNS.communicator;
  }
}

function membership(self: unknown): Membership {
  if (self instanceof UserCommunicator) return self.membership;
  throw badArgument('uses a copy of a communicator; use world, or what yield split(…) gives back');
}

/** Each argument becomes the field that its parameter names. The last one holds the options. */
function collectiveMaker(collective: CollectiveName, signature: string, isNonblocking: boolean): Maker {
  const names = parameterTexts(signature)
    .map((text) => text.split(' ')[0])
    .slice(0, -1);
  return (...args) => {
    const { buffer = NOTHING, ...fields } = Object.fromEntries(names.map((name, at) => [name, args[at]]));
    const options = args[names.length] as object | undefined;
    return {
      site: '',
      kind: 'collective',
      collective,
      isNonblocking,
      input: buffer,
      output: buffer,
      ...fields,
      ...options,
    };
  };
}

const split: Maker = (color, key = 0) => ({ site: '', kind: 'split', color, key });

function method(name: string, signature: string): Native {
  const collective = COLLECTIVE_NAMES.find((known) => known === name || `i${known}` === name);
  const check = checkerFor(collective ?? name, signature);
  const make = collective
    ? collectiveMaker(collective, signature, collective !== name)
    : (Reflect.get({ ...api, split }, name) as Maker);
  return (args, self, caller) => {
    const operation = make(...check(args, caller)) as MpiOperation;
    operation.communicator = membership(self).id;
    return caller.ledger.add(new Unyielded(name, operation, caller.guest.charged));
  };
}

export const COMMUNICATOR = guard({
  unknown: (key) =>
    badArgument(
      Object.hasOwn(api, key)
        ? `looks for ${key} on a communicator, but it stands by itself; write ${signatureFor('global', key)}`
        : noSuchField(NOUNS.communicator, key, helpNames('communicator')),
    ),
  misused: (as) => badArgument(`uses a communicator as ${as}; write its .rank or .size`),
  assigned: (key) => badArgument(`assigns to "${key}" of a communicator, which cannot be changed`),
  getters: { rank: (_, self) => membership(self).rank, size: (_, self) => membership(self).size },
  methods: {
    ...Object.fromEntries(
      API_HELP.flatMap(({ scope, name, signature }) =>
        scope === 'communicator' && signature.includes('(') ? [[name, method(name, signature)]] : [],
      ),
    ),
    toJSON: (_, self) => ({ rank: membership(self).rank, size: membership(self).size }),
  },
});
