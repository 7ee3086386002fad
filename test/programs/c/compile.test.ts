import { describe, expect, test } from 'vitest';
import { Job } from '../../../src/programs/c/process/index.ts';
import { compile } from '../../../src/programs/c/toolchain/index.ts';
import { build, MAILBOX, run } from './mailbox.ts';
import { findMarkedFaults, readSources } from './sources.ts';

async function diagnose(files) {
  const { program, diagnostics } = await compile({ language: 'c', files }, MAILBOX);
  expect(program).toBeUndefined();
  return diagnostics.map(
    ({ severity, file, line, column, message }) => `${file}:${line}:${column} ${severity}: ${message}`,
  );
}

test('errors and warnings stand at their file, line and column, however the file was saved', async () => {
  const main = '\uFEFF#include "a b.h"\r\nint main() {\r\n  char *s = "größe"; return y;\r\n}\r\n';
  expect(await diagnose({ 'übung.c': main, 'a b.h': '\nint f(void) {}' })).toEqual([
    'a b.h:2:14 warning: non-void function does not return a value',
    "übung.c:3:29 error: use of undeclared identifier 'y'",
  ]);
});

test('the linker’s errors get a line and plain words', async () => {
  const files = {
    'a.c': `#include <pthread.h>
int absent(int), shared = 1, half(int); // absent
int main() {
  pthread_create(0, 0, 0, 0);
  return absent(half(1));
}`,
    'b.c': '\nint shared = 2;\ndouble half(double x) { return x / 2; }',
  };
  expect(await diagnose(files)).toEqual([
    'b.c:2:5 error: shared is defined more than once, in a.c and in b.c. Keep one definition.',
  ]);
  expect((await diagnose({ ...files, 'b.c': files['b.c'].replace('shared', 'other') })).sort()).toEqual([
    'a.c:4:3 error: Threads cannot run here, and this program starts one with pthread_create.',
    'a.c:5:10 error: absent is used here but is not defined. Check its spelling, or add the file that defines it.',
    'a.c:5:17 error: half is called with other types than it is defined with. Declare it as it is defined, before its first use.',
  ]);
});

test('a message about a long has the user’s type, format and column', async () => {
  const text =
    '#include <stdio.h>\nvoid f(long n) {\n  printf("%s", n);\n  printf("%ld", 1.5);\n  n = 1L + 2UL + x;\n}';
  expect(await diagnose({ 'a.c': text })).toEqual([
    "a.c:3:16 warning: format specifies type 'char *' but the argument has type 'long'",
    "a.c:4:17 warning: format specifies type 'long' but the argument has type 'double'",
    "a.c:5:18 error: use of undeclared identifier 'x'",
  ]);
});

test('a constant that does not fit in the library’s size_t is an error, unless it stands for a negative number', async () => {
  const constants = ['5000000000', '1e10', '1UL << 40', '(size_t)1 << 40', '(size_t)-1', '2.5'];
  const text = `#include <stdlib.h>\n${constants.map((value, index) => `void *x${index} = malloc(${value});\n`).join('')}int y = 5000000000;`;
  const { diagnostics } = await compile({ language: 'c++', files: { 'a.cpp': text } }, MAILBOX);
  expect(diagnostics.filter(({ severity }) => severity === 'error').map(({ line }) => line)).toEqual([
    2, 3, 4, 5,
  ]);
});

test('overloads that cannot be told apart get advice', async () => {
  const text =
    'int f(long) { return 1; }\nint f(long long) { return 2; }\nvoid g(int), g(long);\nint *begin(), *end();\nvoid h() { g(end() - begin()); }';
  const { diagnostics } = await compile({ language: 'c++', files: { 'a.cpp': text } }, MAILBOX);
  expect(diagnostics).toMatchObject([
    { line: 2, message: expect.stringContaining('long and long long are one type') },
    { line: 5, message: expect.stringContaining('cast one') },
  ]);
});

test('the same sources are not compiled again', async () => {
  const { program } = await build(readSources('ring.c'));
  expect((await build(readSources('ring.c'))).program).toBe(program);
});

test('a source without main lists its functions, and any can be called', async () => {
  const { program, diagnostics } = await build({
    'algorithm.c': `#include <mailbox.h>
typedef int Count;
static int add_next(const void *in, int *restrict out, const Count count) {
  collect(out);
  for (int i = 0; i < count; i++) out[i] += ((const int *)in)[i];
  return count > 1 ? add_next(in, out, 1) : count;
}
void unused(char **words, void (*function)(void)) { srand(time(0)); }`,
  });
  expect(diagnostics.map(({ missing }) => missing)).toEqual(['srand', 'time']);
  const signatures = program.functions.map(
    ({ line, returns, name, parameters }) =>
      `${line}: ${returns} ${name}(${parameters.map(({ type, name }) => `${type} ${name}`).join(', ')})`,
  );
  expect(signatures).toEqual([
    '3: int add_next(const void * in, int * out, Count count)',
    '8: void unused(char ** words, function * function)',
  ]);

  const job = new Job(program);
  const process = job.spawn();
  const [input, output] = [process.memory.malloc(4), process.memory.malloc(4)];
  process.memory.writeInt(input, 40);
  const execution = process.call(program.functions[0].exportName, [input, output, 1]);
  expect(execution.next().value).toEqual({ name: 'collect', args: [output] });
  process.memory.writeInt(output, 2);
  expect(execution.next().value).toEqual({ kind: 'returned', value: 1 });
  expect(process.memory.readInt(output)).toBe(42);
  expect(process.call(program.functions[1].exportName, [0, 0]).next().value).toEqual({
    kind: 'returned',
    value: 0,
  });
  job.dispose();
});

describe('C++', () => {
  const SOURCES = readSources('course.cpp');

  test('runs with the standard library, and its random device repeats', async () => {
    const { program, diagnostics } = await build(SOURCES, 'c++');
    const { stdout, stderr, ending, buffers } = run(program, { args: ['plain'] });
    expect([diagnostics, ending, stdout]).toEqual([
      [],
      { kind: 'returned', value: 0 },
      '24 39 45 2 5\nclosed\n',
    ]);
    expect(run(program, { args: ['plain'], ranks: 1 }).stderr).toBe(stderr);
    expect(program.functions.map(({ name }) => name)).toEqual(['count', 'main']);
    expect(buffers.map(({ availableBytes, elementType }) => [availableBytes, elementType])).toEqual([
      [12, 'int'],
      [16, 'double'],
      [48, 'double'],
      [12, undefined],
      [undefined, undefined],
      [12, undefined],
    ]);
  });

  test.each(findMarkedFaults(SOURCES['course.cpp']))(
    '$name is a fault of the kind $kind, at the user’s line',
    async ({ name, kind, line }) => {
      const { ending } = run((await build(SOURCES, 'c++')).program, { args: [name], stdin: '5000000000' });
      expect(ending).toMatchObject({ kind: 'fault', fault: { kind, site: { line } } });
    },
  );
});
