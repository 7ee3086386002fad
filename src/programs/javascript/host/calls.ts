import { listedGroup, MisuseError, requireWhole, Span } from '../../../engine/index.ts';
import type { MpiOperation } from '../../mpi/operations.ts';
import * as api from '../api.ts';
import { GuestValue } from '../bridge/values.ts';
import { NOUNS, type Host } from '../guest/host.ts';
import { checkerFor, groupRanks, program } from './arguments.ts';
import { SPAN, UserSpan } from './buffers.ts';
import type { Native } from './caller.ts';
import { COMMUNICATOR } from './communicator.ts';
import { badArgument, guard, recordGuard } from './guards.ts';
import { Unstarted, Unyielded } from './ledger.ts';
import { REQUEST, REQUEST_FIELDS } from './requests.ts';
import { argumentChecker, reader, signatureFor, wrong } from './signatures.ts';

/* All of the host that a program can reach. Every call checks its arguments, and every operation goes on the ledger. */

const BRACES = 'write braces, as in function* main({ rank, size, input, output })';
const WITHIN = signatureFor('global', 'within');

function checkOnly(name: string): Native {
  const check = checkerFor(name, signatureFor('global', name));
  return (args, _, caller) => void check(args, caller);
}

function globalFunction(name: string, run: (...args: unknown[]) => unknown): Native {
  const signature = signatureFor('global', name);
  const check = checkerFor(name, signature);
  if (!signature.startsWith('yield ')) return (args, _, caller) => run(...check(args, caller));
  return (args, _, caller) =>
    caller.ledger.add(new Unyielded(name, run(...check(args, caller)) as MpiOperation, caller.guest.charged));
}

const checkScratch = argumentChecker(signatureFor('call', 'scratch'), {
  name: reader('the name of a scratch buffer', 'text', (value) => typeof value === 'string'),
  like(value, signature, caller) {
    if (value instanceof UserSpan) return value.span;
    if (Number.isFinite(value)) return value;
    throw wrong(value, 'the size of a scratch buffer', 'a number of elements or a buffer', signature, caller);
  },
});

const misusedOperation = (_: string, self: unknown): MisuseError =>
  self instanceof Unyielded
    ? self.misused()
    : badArgument('uses a copy of an operation; yield the operation itself');

const onlyLog = (): MisuseError =>
  badArgument('uses console for something other than log; write console.log(…)');

const checks: Host<Native>['checks'] = {
  upTo: checkOnly('upTo'),
  stridedGroup: checkOnly('stridedGroup'),
  listedGroup: checkOnly('listedGroup'),
  apart: checkOnly('apart'),
  within: checkOnly('within'),
  part: ([part], _, caller) => void program(part, WITHIN, caller),
};

const services: Host<Native>['services'] = {
  scratch(args, _, caller) {
    const kept = args[1] instanceof UserSpan ? args[1].weight : 0;
    return new UserSpan(caller.scratch(...(checkScratch(args, caller) as [string, Span | number])), kept);
  },
  enter([members, size], _, caller) {
    const ranks = members === undefined ? undefined : groupRanks(members, WITHIN, caller);
    const most = Math.min(typeof size === 'number' ? size : Infinity, caller.call.size) - 1;
    for (const rank of ranks ?? []) requireWhole(rank, 0, most, 'a rank of a group');
    const group = ranks && listedGroup(ranks);
    return new Unyielded('within', { site: '', kind: 'enter', group }, caller.guest.charged);
  },
  leave: () => new Unyielded('within', { site: '', kind: 'leave' }, 1),
  print: ([text], _, caller) => caller.print(String(text)),
  random() {
    throw new MisuseError('not-repeatable', 'calls Math.random, but a run must be the same every time');
  },
  place: ([line], _, { ledger }) => ledger.place(Number(line)),
  noteGenerator([line, generator], _, { ledger, guest }) {
    const made =
      generator instanceof GuestValue ? ledger.add(new Unstarted(guest.keep(generator))) : undefined;
    ledger.place(Number(line));
    return made;
  },
  strike([made], _, { ledger, guest, rank }) {
    if (!(made instanceof Unstarted) || !made.isHeld || made.owner !== rank) return;
    ledger.strike(made);
    guest.free(made.generator.pointer);
  },
};

export const HOST: Host<Native> = {
  checks,
  services,
  requestFields: REQUEST_FIELDS,
  globals: {
    methods: Object.fromEntries(
      Object.entries(api).flatMap(([name, value]) =>
        typeof value === 'function' && !(name in checks)
          ? [[name, globalFunction(name, value as never)]]
          : [],
      ),
    ),
    getters: {
      NOTHING: (_, __, caller) =>
        (caller.nothing ??= new UserSpan(new Span(0, 0, 0, caller.call.input.elementBytes))),
    },
  },
  guarded: {
    span: SPAN,
    request: REQUEST,
    communicator: COMMUNICATOR,
    operation: guard({
      unknown: misusedOperation,
      misused: misusedOperation,
      assigned: misusedOperation,
      methods: { toJSON: (_, self) => (self instanceof Unyielded ? `<${self.name}, to be yielded>` : '') },
    }),
    call: recordGuard(NOUNS.call, BRACES),
    parameters: recordGuard(NOUNS.parameters, BRACES),
    console: guard({ unknown: onlyLog, misused: onlyLog }),
  },
};
