import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Fault, Job } from '../../../src/programs/c/process/index.ts';
import { build, run } from './mailbox.ts';
import { findMarkedFaults, readSources } from './sources.ts';

const CASES = readSources('cases.c');
const RING = readSources('ring.c');
const LIMITS = { work: 1e8, memoryBytes: 2 ** 24, outputBytes: 10_000, fileBytes: 10_000 };
const runCase = async (name, options = {}) =>
  run((await build(CASES)).program, { args: [name], limits: LIMITS, ...options });

test('course code prints what it prints with GCC on Linux', async () => {
  const { program, diagnostics } = await build(readSources('course.c', 'sums.c', 'sums.h'));
  const { stdout, stderr, ending } = run(program, {
    args: ['-n', '3', 'größe'],
    stdin: '7 eight\n',
  });
  expect(ending).toEqual({ kind: 'returned', value: 3 });
  expect([stdout, stderr]).toEqual([readSources('course.txt')['course.txt'], 'done\n']);
  expect(diagnostics.map(({ severity, missing }) => [severity, missing])).toEqual([
    ['warning', undefined],
    ['warning', 'greet'],
    ['warning', undefined],
  ]);
});

test.each([
  ['longs.c', 'c'],
  ['longs.cpp', 'c++'],
])('%s prints what it prints with GCC on Linux, where a long has 8 bytes', async (name, language) => {
  const { program, diagnostics } = await build(readSources(name), language);
  const [recorded] = Object.values(readSources(`${name}.txt`));
  expect([run(program, { stdin: '5000000000 6000000000' }).stdout, diagnostics]).toEqual([recorded, []]);
});

test('slips that Linux lets pass have the results that they have there', async () => {
  const { program } = await build(readSources('slips.c'));
  expect(run(program, { args: ['data.txt', '-n', '12'] }).stdout).toBe(readSources('slips.txt')['slips.txt']);
});

test.each(findMarkedFaults(CASES['cases.c']))(
  '$name is a fault of the kind $kind, at its line',
  async ({ name, kind, line }) => {
    expect((await runCase(name)).ending).toMatchObject({
      kind: 'fault',
      fault: { kind, site: { file: 'cases.c', line } },
    });
  },
);

test('a fault says what happened', async () => {
  expect((await runCase('assertion')).ending.fault.message).toBe('The assertion argc == 7 failed.');
  expect((await runCase('hugeBlock')).ending.fault.message).toMatch(
    /^The value 5000000000 overflows the type size_t\. The library’s sizes have 4 bytes here/,
  );
});

test('exit is told from a return', async () => {
  expect((await runCase('exit')).ending).toMatchObject({
    kind: 'exited',
    status: 4,
    site: { file: 'cases.c' },
  });
});

test('output keeps its place among calls that block, even through a pointer and after main', async () => {
  const seen = [];
  const lines = CASES['cases.c'].split('\n');
  const onCall = (name, { stdout, process }) =>
    seen.push([name, stdout, lines[process.site.line - 1].includes(`${name}(`)]);
  const { stdout, ending } = await runCase('order', { onCall });
  expect(seen).toEqual([
    ['post', 'one', true],
    ['collect', 'one two', true],
    ['post', 'one two 4 abc\n', true],
  ]);
  expect([stdout, ending]).toEqual(['one two 4 abc\ngoodbye\n', { kind: 'returned', value: 0 }]);
});

test('the caller gives the clock, the name of the host and the files', async () => {
  const { results } = await runCase('surroundings', { ranks: 2, files: { 'data/input.txt': 'given' } });
  expect(results.map(({ stdout }) => stdout)).toEqual([
    'node0 2500 2 4000 given\n',
    'node1 2500 2 4000 given\n',
  ]);
});

test('the host can call a function pointer', async () => {
  expect((await runCase('apply')).stdout).toBe('42');
});

test('a macro tells the text, the size and the element type of a buffer, and evaluates it once', async () => {
  const { buffers, stdout } = await runCase('describe');
  expect(stdout).toBe('1');
  expect(buffers.map(({ text, availableBytes, elementType }) => [text, availableBytes, elementType])).toEqual(
    [
      ['fixed', 40, 'double'],
      ['&fixed[2]', 24, 'double'],
      ['varying', 24, 'double'],
      ['square', 72, 'double'],
      ['square[row++]', undefined, 'double'],
      ['heap + 1', 16, 'double'],
      ['bytes', 6, 'unsigned char'],
      ['&n', 4, 'int'],
      ['table', 24, 'int'],
      ['parameter', undefined, 'int'],
      ['&node', 8, undefined],
      ['rows', undefined, 'pointer'],
      ['NULL', undefined, undefined],
      ['heap', 24, 'double'],
    ],
  );
  expect(buffers.findIndex(({ isFreed }) => isFreed)).toBe(buffers.length - 1);
});

describe('many ranks', () => {
  test('256 take turns in fewer memories, and each keeps its own data', async () => {
    const { results } = run((await build(RING)).program, { ranks: 256, args: ['3', '1000'] });
    expect(results[0].stdout).toBe(`${(3 * 255 * 256) / 2}\n`);
    expect(results.map(({ ending }) => ending)).toEqual(Array(256).fill({ kind: 'returned', value: 0 }));
  });

  test('share one limit on memory', async () => {
    const { results } = run((await build(RING)).program, {
      ranks: 4,
      args: ['1', '1100000'],
      limits: { memoryBytes: 2 ** 24 },
    });
    expect(results.map(({ ending }) => ending.fault?.kind)).toEqual([
      undefined,
      undefined,
      undefined,
      'out-of-memory',
    ]);
  });

  test('an import may touch a process that shares its memory, and a new job finds nothing of the last', async () => {
    const { program } = await build(RING);
    for (const _ of [1, 2]) {
      let printed = '';
      const touchOther = () => (other.memory.writeInt(address, 99), 0);
      const job = new Job(program, { serve: { my_rank: touchOther, rank_count: () => 1 } });
      const processes = Array.from({ length: 65 }, () =>
        job.spawn({ arguments: ['ring', '0', '9'], onOutput: (text) => (printed += text) }),
      );
      const other = processes[64];
      const address = other.memory.malloc(4);
      expect(other.memory.readInt(address)).toBe(0);
      expect([processes[0].main().next().value, printed]).toEqual([{ kind: 'returned', value: 0 }, '0\n']);
      expect(other.memory.readInt(address)).toBe(99);
      job.dispose();
    }
  });
});

test('heap blocks never overlap, and each is found from any of its bytes', async () => {
  const { program } = await build(RING);
  const actions = fc.array(fc.tuple(fc.constantFrom('malloc', 'realloc', 'free'), fc.nat(3000), fc.nat()), {
    size: 'medium',
  });
  fc.assert(
    fc.property(actions, (list) => {
      const job = new Job(program, { serve: { my_rank: () => 0, rank_count: () => 1 } });
      const { memory } = job.spawn();
      const live = [];
      for (const [action, bytes, pick] of list) {
        const [old] = action === 'malloc' ? [] : live.splice(pick % live.length, 1);
        if (action === 'free') memory.free(old?.start ?? 0);
        else live.push({ start: memory.heap.reallocate(old?.start ?? 0, bytes), bytes, isFreed: false });
      }
      for (const block of live)
        for (const offset of [0, block.bytes]) expect(memory.findBlock(block.start + offset)).toEqual(block);
      expect(() => memory.read(0, 4)).toThrow(Fault);
      job.dispose();
    }),
    { seed: 1, numRuns: 30 },
  );
});
