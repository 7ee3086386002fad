import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { csvParse } from 'd3-dsv';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addMark } from '../../src/cli/mark.ts';
import { print } from '../../src/cli/terminal.ts';

vi.mock('../../src/cli/terminal.ts');

async function markFolder(assignment, files) {
  const folder = mkdtempSync(join(tmpdir(), 'collex-class-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const program = new Command();
  addMark(program);
  print.mockClear();
  await program.parseAsync(['mark', assignment, folder], { from: 'user' });
  return csvParse(print.mock.calls.join('\n'));
}

test('a .cpp file is marked with the files that it includes', { timeout: 120_000 }, async () => {
  const rows = await markFolder('#lesson=any-ranks&page=exercise', {
    'main.cpp': `#include <mpi.h>
#include "ring.h"
int barrier(MPI_Comm comm) {
  int rank, size;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  for (auto d = 1; d < size; d *= 2)
    MPI_Sendrecv_replace(nullptr, 0, MPI_INT, wrap(rank + d, size), 0, wrap(rank - d, size), 0, comm, MPI_STATUS_IGNORE);
  return 0;
}`,
    'ring.h': 'int wrap(int rank, int size);',
    'ring.cpp': 'int wrap(int rank, int size) { return (rank + size) % size; }',
  });
  expect([...rows]).toMatchObject([
    { language: 'c++', result: 'passed', note: 'It was compiled with ring.h and ring.cpp.' },
  ]);
});
