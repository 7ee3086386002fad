import fc from 'fast-check';
import { expect, test } from 'vitest';
import { C_PROGRAMS, CPP_PROGRAM } from '../../src/lessons/c-programs.ts';
import { C_STARTERS } from '../../src/programs/c/starters.ts';
import { joinArguments, splitArguments } from '../../src/programs/command-line.ts';
import { STARTERS } from '../../src/programs/javascript/starters.ts';
import {
  findNamedCollective,
  hasMain,
  recognizeFileName,
  recognizeText,
} from '../../src/programs/languages.ts';

test('every starter is known for what it is', () => {
  for (const source of Object.values(STARTERS)) expect(recognizeText(source)).toBe('javascript');
  for (const [collective, source] of Object.entries(C_STARTERS))
    expect([recognizeText(source), hasMain(source), findNamedCollective(source)]).toEqual([
      'c',
      false,
      collective,
    ]);
  for (const { source, language } of [...C_PROGRAMS, CPP_PROGRAM])
    expect([recognizeText(source), hasMain(source)]).toEqual([language, true]);
});

test.each([
  ['\uFEFF#include "mpi.h"\r\nint\r\nmain (int c, char **v)\r\n{}', 'c'],
  ['#include <mpi.h>\n// not std::vector, nor a function* of ours\nmain() { puts("template <"); }', 'c'],
  ['#include <mpi.h>\n#include <cstdio>\nint main() {}', 'c++'],
  ['from mpi4py import MPI\r\n', 'Python'],
  ['import numpy as np\r\nx = 1', 'Python'],
  ['PROGRAM hello\n  INCLUDE "mpif.h"\n  CALL MPI_INIT(ierr)\nEND', 'Fortran'],
  ['#include "config.h"\nprogram p\n  use mpi_f08\nend program', 'Fortran'],
  ['MPI_Send(&x, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);', undefined],
  ['# OSU MPI Allreduce Latency Test\n4 5.12\n', undefined],
  [
    JSON.stringify({ algorithms: [{ source: C_PROGRAMS[0].source }, { source: STARTERS.bcast }] }, null, 2),
    undefined,
  ],
])('%j is %s', (text, language) => expect(recognizeText(text)).toBe(language));

test('a main in a comment is none', () => {
  expect(hasMain('/*\nint main() {}\n*/ int domain(void) {}')).toBe(false);
});

test('a file is known by its name', () => {
  const names = ['a.c', 'a.h', 'a.C', 'a.cc', 'a.F90', 'a.py', 'a.js', 'a.csv'];
  expect(names.map(recognizeFileName)).toEqual([
    'c',
    'c',
    'c++',
    'c++',
    'Fortran',
    'Python',
    'javascript',
    undefined,
  ]);
});

test('arguments are split as a shell splits them, and come back as they were', () => {
  expect(splitArguments(` 10  "a b" --x='c d' "" it's`)).toEqual(['10', 'a b', '--x=c d', '', "it's"]);
  const words = fc.array(fc.string({ unit: fc.constantFrom('a', ' ', '"', "'", '\\') }));
  fc.assert(
    fc.property(words, (given) => void expect(splitArguments(joinArguments(given))).toEqual(given)),
    { seed: 1 },
  );
});
