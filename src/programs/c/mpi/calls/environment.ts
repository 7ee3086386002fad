import { CallError, MisuseError } from '../../../../engine/index.ts';
import { TICK_SECONDS } from '../clock.ts';
import { CONSTANTS, THREAD_FUNNELED, VERSION } from '../constants.ts';
import type { Rank } from '../rank.ts';
import { blocking, direct, query, type Calls } from './call.ts';

const ALWAYS = { isAlwaysAllowed: true };
const TIME = { ...ALWAYS, returns: 'double' };

function initialize(rank: Rank): void {
  if (rank.stage !== 'before')
    throw new CallError(
      'misplaced-call',
      `calls ${rank.callName}, but MPI was already started. Call it only once`,
    );
  rank.stage = 'running';
}

/** Writes only as many bytes as the text has, since programs often give less room than MPI asks for. */
function writeText(rank: Rank, pointer: number, text: string): number {
  return rank.memory.writeString(rank.requirePointer(pointer, 'text'), text, text.length + 1);
}

/** An error ends the run with a finding, whichever handler is set. */
const setHandler = direct('Comm, Errhandler', (rank, comm) => void rank.comms.find(comm));

export const ENVIRONMENT: Calls = {
  Init: direct('int *, char ***', initialize, ALWAYS),
  Init_thread: direct(
    'int *, char ***, int, int *',
    (rank, _count, _arguments, wanted, provided) => {
      initialize(rank);
      rank.put(provided, (rank.threadLevel = Math.min(wanted, THREAD_FUNNELED)));
    },
    ALWAYS,
  ),
  Query_thread: query('int *', (rank) => rank.threadLevel),
  Is_thread_main: query('int *', () => true),
  Initialized: query('int *', (rank) => rank.stage !== 'before', ALWAYS),
  Finalized: query('int *', (rank) => rank.stage === 'after', ALWAYS),
  Finalize: blocking('void', function* (rank) {
    const open = rank.requests.live.flatMap(({ transfer }) => transfer ?? []);
    for (const { request, callName, site } of open)
      if (request)
        rank.report(
          'request-never-waited',
          `starts ${callName}, but calls MPI_Finalize without waiting for it. Wait for every nonblocking call`,
          site,
        );
    for (const { request } of [...open, ...rank.orphans.splice(0)])
      if (request) yield { site: rank.siteText, kind: 'free', request };
    rank.stage = 'after';
  }),
  Abort: direct(
    'Comm, int',
    (_rank, _comm, code) => {
      throw new MisuseError('abort', `calls MPI_Abort with the code ${code}`);
    },
    ALWAYS,
  ),
  Wtime: direct('void', (rank) => rank.clock.read(), TIME),
  Wtick: direct('void', () => TICK_SECONDS, TIME),
  Get_processor_name: query('char *, int *', (rank, name) => writeText(rank, name, rank.hostname)),
  Get_version: direct(
    'int *, int *',
    (rank, version, subversion) => {
      rank.put(version, VERSION.VERSION);
      rank.put(subversion, VERSION.SUBVERSION);
    },
    ALWAYS,
  ),
  Get_library_version: query(
    'char *, int *',
    (rank, text) => writeText(rank, text, 'Collective Explorer'),
    ALWAYS,
  ),
  Comm_set_errhandler: setHandler,
  Errhandler_set: setHandler,
  Error_class: query('int, int *', (_rank, code) => code),
  Error_string: query('int, char *, int *', (rank, code, text) => {
    const [name = 'ERR_UNKNOWN'] =
      Object.entries(CONSTANTS).find(([known, value]) => /^(ERR_|SUCCESS)/.test(known) && value === code) ??
      [];
    return writeText(rank, text, `MPI_${name}`);
  }),
  Alloc_mem: query('Aint, Info, void *', (rank, bytes) =>
    rank.memory.malloc(rank.requireCount(bytes, 'size')),
  ),
  Free_mem: direct('void *', (rank, address) => rank.memory.free(address)),
};
