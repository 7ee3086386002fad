import type { Library } from '../toolchain/index.ts';
import type { MpiCall } from './calls/call.ts';
import { CALLS } from './calls/index.ts';
import { CONSTANTS, IN_PLACE, STATUS_IGNORE } from './constants.ts';
import { TYPE_ALIASES } from './data/basic-types.ts';
import { PREDEFINED_TYPES } from './data/datatype.ts';
import { PREDEFINED_OPERATIONS } from './data/operations.ts';
import { HANDLE_KINDS, nullHandle, type HandleKind } from './handles.ts';
import { STATUS_FIELDS } from './transfer.ts';

/** In the order of their handles. */
const PREDEFINED: Record<HandleKind, string[]> = {
  MPI_Comm: ['MPI_COMM_WORLD', 'MPI_COMM_SELF'],
  MPI_Group: ['MPI_GROUP_EMPTY'],
  MPI_Datatype: PREDEFINED_TYPES.map(({ name }) => name),
  MPI_Op: PREDEFINED_OPERATIONS.map(({ name }) => name),
  MPI_Request: [],
};

/** These compile, so that a program runs as far as it can without them. */
const NOT_AVAILABLE =
  `Info_create Info_set Info_free Put Get Accumulate Win_create Win_allocate Win_allocate_shared
  Win_shared_query Win_fence Win_lock Win_unlock Win_free Win_create_keyval Win_free_keyval Win_get_attr Win_set_attr
  File_open File_close File_read File_read_at File_read_all File_read_at_all File_write File_write_at File_write_all
  File_write_at_all File_seek File_set_view File_get_size Comm_spawn Comm_get_parent`.split(/\s+/);
const THEIR_CONSTANTS =
  `MODE_RDONLY MODE_WRONLY MODE_RDWR MODE_CREATE SEEK_SET LOCK_SHARED LOCK_EXCLUSIVE WIN_NULL
  WIN_BASE FILE_NULL ARGV_NULL ERRCODES_IGNORE`.split(/\s+/);

const BUFFERS: Partial<Record<string, string>> = { in: 'const void *', out: 'void *' };

/** A macro of the same name passes each buffer through `collex_buffer`, which tells the host about it. */
function declare(name: string, { parameters, returns = 'int' }: MpiCall): string {
  const written = parameters.split(', ');
  const types = written.map((type) => BUFFERS[type] ?? type.replace(/\b[A-Z]/, 'MPI_$&'));
  const prototype = `${returns} ${name}(${types.join(', ')});`;
  const named = written.slice(0, written.findLastIndex((type) => BUFFERS[type]) + 1);
  if (named.length === 0) return prototype;
  const passed = named.map((type, place) =>
    BUFFERS[type] ? `COLLEX_BUFFER(a${place}, #a${place})` : `a${place}`,
  );
  const formal = named.map((_, place) => `a${place}`);
  return `${prototype}\n#define ${name}(${formal.join(', ')}, ...) ${name}(${passed.join(', ')}, __VA_ARGS__)`;
}

function declareHandles(kind: HandleKind): string[] {
  const names = [HANDLE_KINDS[kind][1], ...PREDEFINED[kind]];
  return [
    `typedef struct ${kind}_object *${kind};`,
    ...names.map((name, index) => `#define ${name} ((${kind})${nullHandle(kind) + index})`),
  ];
}

const HEADER = `#pragma once
#include <stddef.h>
#include <collex/buffer.h>
#ifdef __cplusplus
extern "C" {
#endif
${(Object.keys(HANDLE_KINDS) as HandleKind[]).flatMap(declareHandles).join('\n')}
typedef long MPI_Aint, MPI_Offset, MPI_Count;
typedef int MPI_Fint, MPI_Info, MPI_Errhandler, MPI_Win, MPI_File;
typedef struct MPI_Status { int ${STATUS_FIELDS.join(', ')}; } MPI_Status;
typedef void MPI_User_function(void *, void *, int *, MPI_Datatype *);
${Object.entries(CONSTANTS)
  .map(([name, value]) => `#define MPI_${name} ${value < 0 ? `(${value})` : value}`)
  .join('\n')}
${Object.entries(TYPE_ALIASES)
  .map(([alias, name]) => `#define MPI_${alias} MPI_${name}`)
  .join('\n')}
#define MPI_BOTTOM ((void *)0)
#define MPI_IN_PLACE ((void *)${IN_PLACE})
#define MPI_STATUS_IGNORE ((MPI_Status *)${STATUS_IGNORE})
#define MPI_STATUSES_IGNORE MPI_STATUS_IGNORE
#define MPI_INFO_NULL 0
#define MPI_ERRORS_ARE_FATAL 1
#define MPI_ERRORS_RETURN 2
#define MPI_Aint_add(a, b) ((MPI_Aint)(a) + (MPI_Aint)(b))
#define MPI_Aint_diff(a, b) ((MPI_Aint)(a) - (MPI_Aint)(b))
void *collex_buffer(const volatile void *, COLLEX_BUFFER_PARAMETERS);
#define COLLEX_BUFFER(buffer, text) collex_buffer(buffer, COLLEX_BUFFER_FACTS(buffer, text))
${[...CALLS].map(([name, call]) => declare(name, call)).join('\n')}
int collex_unavailable(const char *);
${NOT_AVAILABLE.map((name) => `#define MPI_${name}(...) collex_unavailable("MPI_${name}")`).join('\n')}
${THEIR_CONSTANTS.map((name) => `#define MPI_${name} 0`).join('\n')}
#ifdef __cplusplus
}
#endif
`;

/** The sysroot's struct has only the two times. Programs also print Linux's counters, which read 0 here. */
const RUSAGE = `#pragma once
#include <__struct_timeval.h>
struct rusage {
  struct timeval ru_utime, ru_stime;
  long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap, ru_inblock, ru_oublock, ru_msgsnd,
    ru_msgrcv, ru_nsignals, ru_nvcsw, ru_nivcsw;
};
`;
const RESOURCE = `#pragma once
#include_next <sys/resource.h>
#define getrusage(who, usage) getrusage(who, (struct rusage *)__builtin_memset(usage, 0, sizeof(struct rusage)))
`;

const namesWith = (field: keyof MpiCall): string[] =>
  [...CALLS].filter(([, call]) => call[field]).map(([name]) => name);

/** What programs are compiled against. */
export const MPI_LIBRARY: Library = {
  headers: { 'mpi.h': HEADER, '__struct_rusage.h': RUSAGE, 'sys/resource.h': RESOURCE },
  blocking: namesWith('perform'),
  direct: [...namesWith('answer'), 'collex_buffer', 'collex_unavailable'],
};
