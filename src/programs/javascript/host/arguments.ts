import { noRequest } from '../../../engine/index.ts';
import { clipped } from '../bridge/faults.ts';
import { GuestValue } from '../bridge/values.ts';
import { buffer } from './buffers.ts';
import type { Caller } from './caller.ts';
import { badArgument, described } from './guards.ts';
import { Unyielded } from './ledger.ts';
import { UserRequest } from './requests.ts';
import {
  argumentChecker,
  hasFields,
  list,
  orNothing,
  reader,
  whole,
  wholeOrAny,
  type ArgumentReader,
} from './signatures.ts';

/* What each parameter of a global function or of a communicator's method may be. */

function integer(what: string, least: number): ArgumentReader {
  return reader(
    what,
    `a whole number from ${least}`,
    (value) => Number.isInteger(value) && Number(value) >= least,
  );
}

const request: ArgumentReader = (value, _, { guest }) => {
  if (!(value instanceof UserRequest && value.isNonblocking))
    throw value instanceof Unyielded ? value.misused() : noRequest();
  guest.charge(value.weight - 1);
  return value;
};

function operand(what: string): ArgumentReader {
  const read = buffer(what);
  return (value, signature, caller) => caller.operand(read(value, signature, caller));
}

export const program = reader(
  'the part to run',
  'what calling a function* gives',
  (value, { guest }) => value instanceof GuestValue && guest.call('isIterable', value) === true,
);

const name = reader('a name', 'text', (value) => typeof value === 'string' || Number.isFinite(value));
const rankList = list('the ranks of a group', integer('a rank of a group', 0));
const counts = list('the counts', whole('a count'));

export function groupRanks(value: unknown, signature: string, caller: Caller): number[] {
  const ranks = rankList(value, signature, caller) as number[];
  if (new Set(ranks).size === ranks.length) return ranks;
  throw badArgument('lists a rank twice, but a group must be a list of different ranks');
}

const READERS: Record<string, ArgumentReader> = {
  to: whole('the rank to send to'),
  from: wholeOrAny('the rank to receive from'),
  tag: whole('a tag'),
  root: whole('the root'),
  data: operand('the data'),
  into: operand('the place to write to'),
  left: operand('the left operand'),
  right: operand('the right operand'),
  buffer: operand('the buffer'),
  input: operand('the input'),
  output: operand('the output'),
  counts,
  receiveCounts: list('the receive counts', whole('a count')),
  color: orNothing(whole('a colour')),
  key: whole('a key'),
  request,
  requests: list('the requests', request),
  name: (...given) => clipped(String(name(...given))),
  value: reader('the value', 'a number', Number.isFinite),
  seconds: reader('the time', 'a number of seconds, such as 2e-3', Number.isFinite),
  length: whole('a length'),
};

/** Where a parameter means something of its own. */
const OWN_READERS: Record<string, Record<string, ArgumentReader>> = {
  recv: { tag: wholeOrAny('a tag') },
  irecv: { tag: wholeOrAny('a tag') },
  mod: {
    size: reader('the size', 'a number above 0', (value) => Number.isFinite(value) && Number(value) > 0),
  },
  floorPowerOfTwo: {
    value: reader('the value', 'a number from 0', (value) => Number.isFinite(value) && Number(value) >= 0),
  },
  stridedGroup: {
    first: integer('the first rank of a group', 0),
    size: integer('the size of a group', 0),
    stride: reader(
      'the stride',
      'a whole number other than 0',
      (value) => Number.isInteger(value) && value !== 0,
    ),
  },
  listedGroup: { ranks: groupRanks },
  apart: { part: program },
  within: {
    group: reader('the group', 'what listedGroup or stridedGroup gives', hasFields('at', 'indexOf')),
    call: reader('the call', 'the program’s whole argument', hasFields('rank')),
    part: reader(
      'the part to run',
      'a function',
      (value, caller) => described(value, caller) === 'a function',
    ),
  },
  scatterv: { counts: orNothing(counts) },
  gatherv: { counts: orNothing(counts) },
};

/** Only the root needs the counts of these. */
const OMISSIBLE: Record<string, string[]> = { scatterv: ['counts'], gatherv: ['counts'] };

export function checkerFor(call: string, signature: string): ReturnType<typeof argumentChecker> {
  return argumentChecker(signature, { ...READERS, ...OWN_READERS[call] }, OMISSIBLE[call]);
}
