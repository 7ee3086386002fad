import { describe, expect, test } from 'vitest';
import { check } from '../../../src/analysis/check.ts';
import { COLLECTIVE_NAMES } from '../../../src/collectives/collective.ts';
import { COLLECTIVES } from '../../../src/collectives/index.ts';
import { C_STARTERS } from '../../../src/programs/c/starters.ts';
import { findTwin } from '../../../src/programs/c/twins.ts';
import { simulate } from '../../../src/simulation/simulate.ts';

const inC = (source) => ({ id: 'custom', language: 'c', source });
const run = async (source, scenario) => (await simulate({ ...scenario, algorithms: [inC(source)] })).runs[0];

async function firstFailure(source, scenario, ranks) {
  let report;
  for await (report of check({ ranks: 4, ...scenario, algorithms: [inC(source)] }, { ranks }));
  const cell = report.cells.flat().find((each) => each?.status !== 'pass');
  return cell && `${JSON.stringify({ ...cell.scenario, algorithms: undefined })}: ${cell.problem?.message}`;
}

/** An allreduce on ints, whose body knows `rank`, `size`, `in`, `out` and `tmp`. */
const allreduce = (body) => `#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#define RECV(into, from) MPI_Recv(into, count, MPI_INT, from, 0, comm, MPI_STATUS_IGNORE)
#define SEND(data, to) MPI_Send(data, count, MPI_INT, to, 0, comm)
#define EACH for (int i = 0; i < count; i++)
int mine(const int *in, int *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  int rank, size, *tmp = malloc(count * sizeof(int));
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
${body}
  return MPI_SUCCESS;
}`;

const DOUBLING = allreduce(`  EACH out[i] = in[i];
  for (int d = 1; d < size; d *= 2)
    if ((rank ^ d) < size) {
      MPI_Sendrecv(out, count, MPI_INT, rank ^ d, 0, tmp, count, MPI_INT, rank ^ d, 0, comm, MPI_STATUS_IGNORE);
      EACH out[i] += tmp[i];
    }`);

test.each(COLLECTIVE_NAMES)('the starter for %s passes, in place and in rank order', async (collective) => {
  const { allowsInPlace, reduces } = COLLECTIVES[collective];
  const scenario = {
    collective,
    inPlace: allowsInPlace,
    op: reduces ? 'noncommutative' : 'sum',
    eagerBytes: 16,
  };
  expect(await firstFailure(C_STARTERS[collective], scenario, [1, 3])).toBeUndefined();
});

test.each([
  ['bcast', 'binomial'],
  ['reduce', 'binomial'],
  ['allgather', 'ring'],
  ['alltoall', 'pairwise'],
  ['allreduce', 'ring'],
  ['allreduce', 'recursive-doubling'],
])('%s %s in C sends what its built-in twin does', async (collective, id) => {
  const algorithms = [id, inC(await findTwin(collective, id)())];
  for (const [ranks, count, root, datatype] of [
    [1, 2, 0, 'int32'],
    [6, 15, 4, 'float64'],
    [8, 3, 0, 'int64'],
    [13, 27, 7, 'float32'],
  ]) {
    const { runs } = await simulate(
      { collective, algorithms, ranks, count, root, datatype },
      { sends: true },
    );
    const [builtIn, own] = runs.map(({ verdict, problems, warnings, sends, steps }) => ({
      verdict,
      problems,
      warnings,
      sends,
      steps,
    }));
    expect(own).toEqual({ ...builtIn, verdict: 'correct' });
  }
});

describe('a program’s own sums', () => {
  const scenario = { collective: 'allreduce', ranks: 6, count: 5 };

  test('are followed, and a tree that fails on 6 ranks is told who lacks what', async () => {
    expect((await run(DOUBLING, { ...scenario, ranks: 64 })).verdict).toBe('correct');
    const { verdict, problems } = await run(DOUBLING, scenario);
    expect([verdict, problems[0].kind]).toEqual(['wrong', 'missing-contribution']);
    expect(problems[0].message).toMatch(/^Rank 2’s output .* lacks the contribution of ranks 4–5\./);
  });

  test('are wrong if they start from memory that nobody has cleared', async () => {
    const source = allreduce(`  int onStack[5], varying[count], sum, *cleared = calloc(count, 4);
  int *starts[] = {cleared, tmp, onStack, varying, realloc(calloc(1, 4), 4 * count), cleared}, *start = starts[size - 1];
  EACH start[i] += in[i];
  if (size == 6) start[0] = sum += in[0];
  MPI_Allreduce(start, out, count, type, op, comm);`);
    const verdicts = [];
    for (const ranks of [1, 2, 3, 4, 5, 6])
      verdicts.push((await run(source, { ...scenario, ranks })).verdict);
    expect(verdicts).toEqual(['correct', 'wrong', 'wrong', 'wrong', 'wrong', 'wrong']);
    expect((await run(source, { ...scenario, ranks: 2, count: 20_000 })).verdict).toBe('wrong');
  });

  test('are followed on more floats than there are codes', async () => {
    const source = allreduce(`  float *other = malloc(count * 4);
  EACH tmp[i] = in[i];
  for (int d = 1; d < size; d *= 2) {
    MPI_Sendrecv(tmp, count, type, rank ^ d, 0, other, count, type, rank ^ d, 0, comm, MPI_STATUS_IGNORE);
    EACH out[i] = tmp[i] + other[i];
    memcpy(tmp, out, count * 4);
  }
  if (count % 2) out[count - 1] = other[0];`)
      .replace('const int *in, int *out', 'const float *in, float *out')
      .replace('size, *tmp', 'size; float *tmp');
    const floats = { ...scenario, datatype: 'float32', ranks: 64 };
    expect((await run(source, { ...floats, count: 10_000 })).problems).toEqual([]);
    expect((await run(source, { ...floats, count: 5001 })).verdict).toBe('wrong');
  });

  test('are right if their numbers are, however they came about', async () => {
    const source = allreduce(`  MPI_Scan(in, tmp, count, type, op, comm);
  EACH out[i] = tmp[i] - in[i] * (count == 5);`);
    const exscan = { ...scenario, collective: 'exscan' };
    expect((await run(source, exscan)).problems).toEqual([]);
    expect((await run(source, { ...exscan, count: 4 })).problems[0].kind).toBe('extra-contribution');
  });

  test('pass a check on 16 ranks, past the eager limit too', async () => {
    expect(await firstFailure(DOUBLING, { collective: 'allreduce' }, [16])).toBeUndefined();
  });

  test('are wrong under another operation', async () => {
    const { problems } = await run(DOUBLING, { ...scenario, ranks: 4, op: 'max' });
    expect(problems.map(({ kind }) => kind)).toContain('wrong-operation');
  });

  test('are followed through variables, the stack, built-ins and messages of plain numbers', async () => {
    const source = allreduce(`  int total = 0, one = 1, all[size * count + 1];
  MPI_Allreduce(&one, &total, 1, MPI_INT, MPI_SUM, comm);
  if (count % 2) {
    MPI_Allgather(in, count, MPI_INT, all, count, MPI_INT, comm);
    EACH { int sum = 0; for (int r = 0; r < total; r++) sum += all[r * count + i]; out[i] = sum; }
  } else EACH {
    int sum = in[i], value;
    if (rank > 0) MPI_Send(&sum, 1, MPI_INT, 0, i, comm);
    else for (int r = 1; r < total; r++) {
      MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, i, comm, MPI_STATUS_IGNORE);
      sum += value;
    }
    MPI_Bcast(&sum, 1, MPI_INT, 0, comm);
    out[i] = sum;
  }`);
    for (const [ranks, count] of [
      [3, 2],
      [20, 1],
      [20, 2],
      [7, 301],
    ])
      expect(await run(source, { ...scenario, ranks, count })).toMatchObject({
        verdict: 'correct',
        problems: [],
        warnings: [],
      });
  });

  test('that count a rank twice, slip an index, skip an element or change the input are named', async () => {
    const source = allreduce(`  EACH out[i] = in[i];
  MPI_Sendrecv(in, count, MPI_INT, 1 - rank, 0, tmp, count, MPI_INT, 1 - rank, 0, comm, MPI_STATUS_IGNORE);
  if (count == 3) EACH out[i] += in[i] + tmp[i];
  if (count == 4) EACH out[i] += tmp[(i + 1) % count];
  if (count == 5) EACH if (i > 0) out[i] += tmp[i];
  if (count == 6) EACH out[i] = ((int *)in)[i] += tmp[i];
  if (count == 7) EACH out[i] *= tmp[i];
  if (count == 8) MPI_Reduce_local(tmp, out, count, MPI_INT, MPI_MAX);`);
    const kinds = [];
    for (const count of [3, 4, 5, 6, 7, 8])
      kinds.push((await run(source, { ...scenario, ranks: 2, count })).problems[0]?.kind);
    expect(kinds).toEqual([
      'doubled-contribution',
      'misplaced-data',
      'missing-contribution',
      'input-changed',
      'missing-data',
      'wrong-operation',
    ]);
  });
});

test('a source without the collective’s function is told what to write', async () => {
  const { problems } = await run(DOUBLING, { collective: 'bcast', ranks: 2 });
  expect(problems[0].message).toContain(
    'int my_bcast(void *buffer, int count, MPI_Datatype datatype, int root, MPI_Comm comm)',
  );
});
