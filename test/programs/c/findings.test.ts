import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { delegate } from '../../../src/programs/c/delegate.ts';
import { decodeLink, encodeLink } from '../../../src/scenario/links/link.ts';
import { parseScenario } from '../../../src/scenario/parse.ts';
import { runChoice, simulate } from '../../../src/simulation/simulate.ts';

const ANY = 'MPI_ANY_SOURCE, 0, W';

/** Each is one line of one program, so that it compiles once. The argument picks the line. */
const FAULTS = [
  ['MPI_Recv(a, 1, MPI_INT, next, 0, W, S);', 'deadlock', 'in a cycle'],
  ['MPI_Probe(next, 0, W, S);', 'deadlock', 'probes for a message from rank 1'],
  [
    'MPI_Send(a, 1, MPI_INT, next, 0, W); MPI_Recv(b, 1, MPI_INT, last, 0, W, S);',
    'needs-buffering',
    'buffered',
  ],
  ['if (rank) MPI_Barrier(W); else MPI_Bcast(a, 1, MPI_INT, 0, W);', 'mismatch', 'calls bcast'],
  ['MPI_Allreduce(a, b, 1, MPI_INT, rank ? MPI_SUM : MPI_MAX, W);', 'mismatch', 'op MPI_MAX'],
  ['MPI_Bcast(heap, 1, rank ? MPI_INT : MPI_FLOAT, 0, W);', 'mismatch', 'datatype MPI_FLOAT'],
  ['MPI_Sendrecv(a, 2, MPI_INT, next, 0, b, 1, MPI_INT, last, 0, W, S);', 'truncation', 'room for 4 bytes'],
  [
    'MPI_Sendrecv(a, 2, MPI_INT, next, 0, d, 1, MPI_DOUBLE, last, 0, W, S);',
    'type-mismatch',
    'sends 2 MPI_INT',
  ],
  ['MPI_Gather(a, 1, MPI_INT, b, 3, MPI_INT, 0, W);', 'size-mismatch', 'one rank’s block'],
  ['MPI_Bcast(d, 1, MPI_INT, 0, W);', 'buffer-type', 'd, which is of type double'],
  ['assert(1L << 40 < sizeof(long double));', 'assertion', '1L << 40 < sizeof(long double) failed'],
  ['MPI_Bcast(a, 1, MPI_LONG, 0, W);', 'buffer-type', 'a, which is of type int'],
  ['MPI_Bcast(a, 5, MPI_INT, 0, W);', 'out-of-bounds', 'a, which has room for 16 bytes'],
  ['MPI_Bcast(heap, 3, MPI_INT, 0, W);', 'out-of-bounds', 'heap, which has room for 8 bytes'],
  ['free(heap); MPI_Bcast(heap, 1, MPI_INT, 0, W);', 'freed-buffer', 'has been freed'],
  ['MPI_Allreduce(a, a, 1, MPI_INT, MPI_SUM, W);', 'overlapping-buffers', 'MPI_IN_PLACE'],
  [
    'MPI_Isend(a, 1, MPI_INT, next, 0, W, &q); a[0]++; MPI_Recv(b, 1, MPI_INT, last, 0, W, S); MPI_Wait(&q, S);',
    'buffer-in-flight',
    'changed a while MPI_Isend',
  ],
  [
    'MPI_Irecv(a, 1, MPI_INT, last, 0, W, &q); MPI_Send(a, 1, MPI_INT, next, 0, W); MPI_Wait(&q, S);',
    'buffer-in-flight',
    'still receives into',
  ],
  [
    'MPI_Request r[3]; for (int i = 0; i < 3; i++) MPI_Irecv(a + i, 1, MPI_INT, last, i, W, r + i); MPI_Send(b, 1, MPI_INT, next, 1, W); MPI_Wait(r + 1, S); MPI_Send(a, 1, MPI_INT, next, 0, W); MPI_Send(b, 1, MPI_INT, next, 2, W); MPI_Waitall(3, r, S);',
    'buffer-in-flight',
    'still receives into',
  ],
  ...[0, 501, 1001].map((at) => [
    `int *v = calloc(1002, 4); MPI_Irecv(v, 1002, MPI_INT, last, 0, W, &q); v[${at}] = 1 << 24; MPI_Send(a, 1, MPI_INT, next, 0, W); MPI_Wait(&q, S);`,
    'buffer-in-flight',
    'changed v while MPI_Irecv',
  ]),
  ['MPI_Recv(a, 1, MPI_INT, rank - 1, 0, W, S);', 'bad-rank', '-1 as its source'],
  ['MPI_Send(a, 1, MPI_INT, next, MPI_ANY_TAG, W);', 'bad-tag', 'MPI_ANY_TAG'],
  ['MPI_Send(a, -1, MPI_INT, next, 0, W);', 'bad-count', 'negative'],
  ['MPI_Barrier(MPI_COMM_NULL);', 'bad-handle', 'MPI_COMM_NULL'],
  [
    'MPI_Comm c, kept; MPI_Comm_dup(W, &c); kept = c; MPI_Comm_free(&c); MPI_Barrier(kept);',
    'bad-handle',
    'a freed communicator',
  ],
  [
    'MPI_Datatype t; MPI_Type_contiguous(2, MPI_INT, &t); MPI_Bcast(a, 1, t, 0, W);',
    'uncommitted-type',
    'MPI_Type_commit',
  ],
  ['MPI_Allreduce(d, d + 1, 1, MPI_DOUBLE, MPI_BAND, W);', 'bad-operation', 'not defined on MPI_DOUBLE'],
  ['MPI_Finalize(); MPI_Barrier(W);', 'misplaced-call', 'after MPI_Finalize'],
  ['MPI_Ibarrier(W, &q);', 'request-never-waited', 'MPI_Ibarrier'],
  ['MPI_Bsend(a, 1, MPI_INT, next, 0, W);', 'no-buffer-space', 'MPI_Buffer_attach'],
  ['if (rank == 1) *(volatile int *)0 = 1; MPI_Barrier(W);', 'null-pointer', 'rank 1'],
  ['assert(rank < 2);', 'assertion', 'rank < 2'],
  ['if (rank == 2) exit(3); MPI_Barrier(W);', 'exit', 'status 3'],
  ['MPI_Abort(W, 7);', 'abort', 'code 7'],
  ['for (;;) heap = malloc(1 << 26);', 'out-of-memory', 'missing free'],
  [
    'for (heap = malloc(60000);;) MPI_Send(heap, 60000, MPI_BYTE, next, 0, W);',
    'out-of-memory',
    'nobody receives',
  ],
  ['for (MPI_Group g;;) MPI_Comm_group(W, &g);', 'out-of-memory', '1,000,000 requests and other'],
  ['MPI_Win_fence(0, 0);', 'unsupported', 'MPI_Win_fence'],
  [
    `if (rank) MPI_Send(a, 1, MPI_INT, 0, 0, W); else { MPI_Recv(a, 1, MPI_INT, ${ANY}, S); MPI_Recv(a, 1, MPI_INT, 2, 0, W, S); }`,
    'deadlock',
    'depends on the order',
  ],
  [
    `if (rank) MPI_Send(a, 1, MPI_INT, 0, 0, W); else { MPI_Probe(${ANY}, &s); MPI_Recv(a, 1, MPI_INT, s.MPI_SOURCE, 0, W, S); MPI_Recv(a, 1, MPI_INT, 2, 0, W, S); }`,
    'deadlock',
    'probe from ANY',
  ],
];
const SOUND = {
  polls: `if (rank) MPI_Send(a, 1, MPI_INT, 0, 0, W); else for (int n = 0; n < 2; n += b[0]) { MPI_Iprobe(${ANY}, b, &s); if (b[0]) MPI_Recv(a, 1, MPI_INT, s.MPI_SOURCE, 0, W, S); }`,
  testsOnce:
    'MPI_Isend(a, 1, MPI_INT, next, 0, W, &q); MPI_Test(&q, b, S); MPI_Recv(b, 1, MPI_INT, last, 0, W, S); MPI_Wait(&q, S);',
  times:
    'double t = MPI_Wtime(); if (rank == 0) sleep(2); MPI_Bcast(a, 4, MPI_INT, 0, W); printf("%.12f\\n", MPI_Wtime() - t);',
  spins: 'double t = MPI_Wtime(); while (MPI_Wtime() - t < 0.5); MPI_Barrier(W);',
  reads: 'if (rank == 0) scanf("%d", a); MPI_Bcast(a, 1, MPI_INT, 0, W); printf("%d", a[0]);',
  longs:
    'long long *v = heap; size_t n = 2000000000; *v = n; MPI_Allreduce(MPI_IN_PLACE, heap, 1, MPI_LONG, MPI_SUM, W); MPI_Allreduce(MPI_IN_PLACE, (void *)&n, 1, MPI_UNSIGNED_LONG, MPI_SUM, W); assert(*v == 6000000000 && n == *v);',
  waitsLate:
    'a[0] = rank + 1; MPI_Isend(a, 1, MPI_INT, next, 0, W, &q); MPI_Recv(b, 1, MPI_INT, last, 0, W, S); for (int i = 0; i < 3; i++) MPI_Sendrecv_replace(b, 1, MPI_INT, next, 1, last, 1, W, S); MPI_Wait(&q, S); assert(b[0] == last + 1);',
  sendsFarAhead:
    'for (int i = 0; i < 1500 && rank < 2; i++) { a[0] = d[0] = -i; if (rank) MPI_Recv(b, 1, MPI_INT, 0, 0, W, S), MPI_Recv(d + 1, 1, MPI_DOUBLE, 0, 0, W, S); else MPI_Isend(a, 1, MPI_INT, 1, 0, W, &q), MPI_Send(d, 1, MPI_DOUBLE, 1, 0, W), MPI_Wait(&q, S); assert(!rank || (b[0] == -i && d[1] == -i)); }',
  gathers: 'printf("hello\\n"); MPI_Allgather(&rank, 1, MPI_INT, b, 1, MPI_INT, W);',
};
const TALKING_OPERATION = 'MPI_Op op; MPI_Op_create(talk, 1, &op); MPI_Reduce_local(a, b, 1, MPI_INT, op);';
/** Each would fit in a megabyte, but for what is kept on its behalf. */
const GREEDY = {
  messages: 'heap = malloc(50000); for (int i = 0; i < 9; i++) MPI_Send(heap, 50000, MPI_BYTE, next, 0, W);',
  objects: 'MPI_Group g; for (int i = 0; i < 400; i++) MPI_Comm_group(W, &g);',
  sums: 'MPI_Allreduce(MPI_IN_PLACE, calloc(35000, 4), 35000, MPI_INT, MPI_SUM, W);',
  trace: 'for (int i = 0; i < 2000; i++) MPI_Sendrecv(a, 1, MPI_INT, next, 0, b, 1, MPI_INT, last, 0, W, S);',
};
const LEAK = 'for (;;) heap = malloc(1000);';
const HOLDING = 'heap = malloc(200000); MPI_Barrier(W);';
const REUSING =
  'heap = calloc(20000, 4); for (int i = 0; i < 20; i++) MPI_Allreduce(MPI_IN_PLACE, heap, 20000, MPI_INT, MPI_SUM, W);';
const BODIES = [
  ...FAULTS.map(([body]) => body),
  ...Object.values({ ...SOUND, ...GREEDY }),
  TALKING_OPERATION,
  LEAK,
  REUSING,
  HOLDING,
];

const HEAD = `#include <assert.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#define W MPI_COMM_WORLD
#define S MPI_STATUS_IGNORE
void talk(void *from, void *into, int *count, MPI_Datatype *type) { MPI_Barrier(W); }
int main(int argc, char **argv) {
  int rank, a[4] = {0}, b[4] = {9, 9, 9, 9}; double d[2] = {0}; void *heap = calloc(2, 4); MPI_Request q; MPI_Status s;
  MPI_Init(&argc, &argv); MPI_Comm_rank(W, &rank);
  int next = (rank + 1) % 3, last = (rank + 2) % 3;
  switch (atoi(argv[1])) {`;
const source = `${HEAD}\n${BODIES.map((body, index) => `case ${index}: { ${body} } break;`).join('\n')}\n} MPI_Finalize(); }`;
const lineFor = (body) => HEAD.split('\n').length + 1 + BODIES.indexOf(body);

function scenarioFor(body, more = {}) {
  const program = { id: 'custom', language: 'c', source, arguments: [`${BODIES.indexOf(body)}`], ...more };
  return { ranks: 3, algorithms: [program] };
}

const run = async (body, more) => (await simulate(scenarioFor(body, more))).runs[0];

describe('a C program', { timeout: 120_000 }, () => {
  test.each(FAULTS)('%s gives %s', async (body, kind, words) => {
    const { verdict, problems, warnings } = await run(body);
    const [found] = [...problems, ...warnings];
    expect(found).toMatchObject({
      kind,
      message: expect.stringContaining(words),
      site: { line: lineFor(body) },
    });
    expect(found.ranks).not.toEqual([]);
    expect(verdict === 'correct').toBe(kind === 'needs-buffering');
  });

  test.each(Object.entries(SOUND))('that %s gets no finding', async (_name, body) => {
    expect(await run(body, { stdin: '1' })).toMatchObject({ verdict: 'correct', warnings: [] });
  });

  test('is held to its host’s room, with all that is kept for it', async () => {
    const onLarge = vi.fn<() => void>();
    delegate.room = { mostBytes: 2 ** 20, onLarge };
    onTestFinished(() => delete delegate.room);
    for (const [name, body] of Object.entries(GREEDY))
      expect((await run(body)).problems, name).toMatchObject([
        { kind: 'limit', message: expect.stringContaining('the limit of 1 MB') },
      ]);
    expect(onLarge).toHaveBeenCalledTimes(Object.keys(GREEDY).length);
    expect((await run(LEAK)).problems).toMatchObject([
      { kind: 'out-of-memory', site: { line: lineFor(LEAK) } },
    ]);
    expect((await run(REUSING)).verdict).toBe('correct');
    // Ranks that take turns in a slot count once, and not both there and where they are set aside.
    delegate.room.mostBytes = 256 * 200_000 * 1.9;
    expect((await simulate({ ...scenarioFor(HOLDING), ranks: 256 })).runs[0].verdict).toBe('correct');
  });

  test('may not communicate in an operation of its own', async () => {
    const { problems } = await run(TALKING_OPERATION);
    expect(problems[0].message).toContain('A function that MPI calls back must not communicate or sleep');
  });

  test('in C++ may send its sizes, also through a void *', async () => {
    const source = `#include <mpi.h>
      #include <assert.h>
      void add(void *data, size_t count) { MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_LONG, MPI_SUM, MPI_COMM_WORLD); }
      int main(int argc, char **argv) {
        MPI_Init(0, 0);
        size_t sizes[3] = {1, 2000000000, 3};
        auto hidden = sizes - &sizes[2], plain = hidden;
        add(sizes, 2), add(&hidden, 1);
        MPI_Allreduce(MPI_IN_PLACE, &plain, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
        assert(sizes[1] == 6000000000 && sizes[2] == 3 && hidden == -6 && plain == -6);
        MPI_Finalize();
      }`;
    expect((await run('', { language: 'c++', source })).problems).toEqual([]);
  });

  test('on too many ranks is refused before it is compiled', async () => {
    const { runs } = await simulate({ ...scenarioFor('', { source: 'not C' }), ranks: 5000 });
    expect([runs[0].problems[0].kind, runs[0].diagnostics ?? []]).toEqual(['limit', []]);
  });

  test('tries both orders of a polled wildcard', async () => {
    expect((await run(SOUND.polls)).orders.tried).toBe(2);
  });

  test('reads the simulated time', async () => {
    const { printed, seconds } = await run(SOUND.times);
    expect(seconds).toBeGreaterThan(2);
    expect(Math.max(...printed.map(({ text }) => Number(text)))).toBeCloseTo(seconds, 11);
    expect((await run(SOUND.spins)).seconds).toBeCloseTo(0.5, 2);
  });

  test('gives its input to rank 0, and keeps it in a link', async () => {
    expect((await run(SOUND.reads, { stdin: '42' })).printed.map(({ text }) => text)).toEqual([
      '42',
      '42',
      '42',
    ]);
    const scenario = parseScenario(
      scenarioFor(SOUND.reads, { stdin: '42', files: { 'a.h': '' }, library: 'mpich' }),
    );
    expect(decodeLink(encodeLink(scenario)).scenario).toEqual(scenario);
  });

  test('runs the chosen library’s algorithms', async () => {
    const call = { collective: 'allgather', ranks: 3, count: 1, datatype: 'int32' };
    const { runs } = await simulate({ ...call, algorithms: ['openmpi:auto', 'mpich:auto'] });
    expect(runs[0].ran).not.toBe(runs[1].ran);
    for (const [index, library] of [undefined, 'mpich'].entries())
      expect((await run(SOUND.gathers, { library })).why.join()).toContain(`runs ${runs[index].ran}.`);
  });

  test('logs its lines and its arrays for the picture', async () => {
    const scenario = parseScenario(scenarioFor(SOUND.gathers));
    const { log } = await runChoice(scenario, scenario.algorithms[0], {}, {});
    expect(log.lines[0]).toMatchObject({
      rank: 0,
      text: 'hello',
      event: 0,
      site: { line: lineFor(SOUND.gathers) },
    });
    const view = log.views.find(({ rank, isReceived }) => rank === 1 && isReceived);
    expect(log.arrays[view.array]).toMatchObject({ name: 'b', type: 'int', isStartKnown: true });
    expect(view.cells.map(({ value, origin }) => `${value} of ${origin}`)).toEqual([
      '0 of 0',
      '1 of 1',
      '2 of 2',
      '9 of 1',
    ]);
  });

  test('that does not compile is told the file and the line', async () => {
    const files = { 'util.h': '\nint f(void) { return missing; }' };
    const { problems } = await run('', { source: '#include "util.h"\nint main() {}', files });
    expect(problems[0]).toMatchObject({
      kind: 'syntax-error',
      message: expect.stringContaining('(line 2 of util.h)'),
    });
  });
});
