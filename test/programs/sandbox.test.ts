import { describe, expect, test } from 'vitest';
import { FULL_TANK } from '../../src/programs/javascript/bridge/interpreter.ts';
import {
  DENSE_ARRAY,
  OBJECT,
  startQuickJs,
  VALUE_BYTES,
} from '../../src/programs/javascript/bridge/quickjs.ts';
import { SANDBOX_LIMITS } from '../../src/programs/javascript/limits.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { record } from '../../src/views/model/record.ts';
import { sourcePlace } from '../../src/views/words/sites.ts';
import { lineOf, runBody, runSource } from '../support/programs.ts';
import { runFirst } from '../support/scenarios.ts';

const BRUCK = `function* bruck({ rank, size, input, output }) {
  yield copy(input, output.block(rank));
  for (let distance = 1; distance < size; distance *= 2) {
    const to = mod(rank - distance, size);
    const from = mod(rank + distance, size);
    const blocks = Math.min(distance, size - distance);
    yield sendrecv(to, output.blocks(rank, blocks), from, output.blocks(from, blocks));
  }
}`;
const ALLGATHER = { collective: 'allgatherv', counts: [2, 0, 1, 3, 1, 1, 2], ranks: 7 };

test('a program gets the same metrics as the built-in that it spells', async () => {
  const { result } = await runFirst({ ...ALLGATHER, algorithms: ['bruck'] });
  expect(await runSource(BRUCK, ALLGATHER)).toEqual({ ...result, algorithm: 'custom', ran: 'custom' });
});

test('the trace holds the lines to light', async () => {
  const scenario = parseScenario({ ...ALLGATHER, algorithms: [{ id: 'custom', source: BRUCK }] });
  const { recording } = await record(scenario, scenario.algorithms[0]);
  expect(sourcePlace(recording, 2, 1, 'messages')).toEqual({ path: 'custom', top: 1, bottom: 9, lit: [7] });
});

test.each([
  ['a default export', `export default ${BRUCK}\nfunction* unused() {}`],
  ['a default arrow', `export default (call) => bruck(call);\n${BRUCK}`],
  [
    'a generator that calls a later one',
    `function* outer(call) { yield* bruck(call); }\n${BRUCK.replace('yield copy(input, output.block(rank))', 'yield* own(input, output.block(rank))')}\nfunction* own(a, b) { yield copy(a, b); }`,
  ],
  ['a constant', `export const mine = ${BRUCK};`],
  ['Windows line ends', BRUCK.replaceAll('\n', '\r\n')],
  [
    'TypeScript with imports',
    `import { copy, sendrecv as swap,\n type Call } from 'collective-explorer';\ninterface Unused { a: 1 }\n${BRUCK.replace('output })', 'output }: Call)').replace('sendrecv', 'swap')}`,
  ],
])('it finds the program in %s', async (_, source) => {
  expect(await runSource(source, ALLGATHER)).toMatchObject({ verdict: 'correct', steps: 3 });
});

test('ranks share no variables', async () => {
  const { printed } = await runSource('let calls = 0;\nfunction* main() { console.log(++calls, [1]); }');
  expect(printed).toEqual([0, 1, 2, 3].map((rank) => ({ rank, text: '1 [1]' })));
});

test('requests tell the source, tag and size of their messages', async () => {
  const { printed, verdict } = await runBody(
    `if (rank > 0) return yield send(0, input.slice(0, rank), 10 + rank);
    const first = yield recv(3, output, ANY);
    const requests = [yield irecv(ANY, scratch('a', 4), ANY), yield irecv(ANY, output, ANY)];
    const soonest = yield waitAny(requests);
    yield waitAll(requests);
    console.log(first, soonest === requests[0], requests[1]);`,
  );
  expect(verdict).toBe('correct');
  expect(printed[0].text).toBe('{"source":3,"tag":13,"bytes":24} true {"source":2,"tag":12,"bytes":16}');
});

test('a request is the same object for as long as the program keeps it', async () => {
  const { printed } = await runBody(
    `const request = Object.assign(yield irecv(0, output, ANY), { mine: 1 });
    for (let i = 0; i < 5000; i++) input.slice(0, 1);
    yield send(0, input.slice(0, 1), 7);
    const waiting = waitAny([yield isend(0, NOTHING)]);
    for (let i = 0; i < 5000; i++) ({ ...input.slice(0, 1) });
    yield recv(0, NOTHING);
    console.log((yield wait(request)) === request, { ...request }, yield waiting, world, -0.5, input.slice(-0).count);`,
    { ranks: 1 },
  );
  expect(printed[0].text).toBe(
    'true {"source":0,"mine":1,"tag":7,"bytes":8} {"source":0,"tag":0,"bytes":0} {"rank":0,"size":1} -0.5 4',
  );
});

test('a program may keep fields of its own on a request, under any name', async () => {
  const { printed } = await runBody(
    `const receive = yield irecv(0, output, ANY), sent = yield isend(0, input, 5);
    sent['sou' + 'rce'] = 'mine';
    console.log(receive.source, receive.tag ?? 'late', sent.source, sent.tag);
    yield waitAll([receive, sent]);
    console.log(receive.tag, sent.source);`,
    { ranks: 1 },
  );
  expect(printed.map(({ text }) => text)).toEqual(['0 late mine 5', '5 mine']);
});

test('a wait replaces what a program has put in the fields of a receive', async () => {
  const { printed } = await runBody(
    `const receive = yield irecv(0, output, ANY);
    receive.tag = -1;
    yield waitAll([receive, yield isend(0, input, 5)]);
    console.log(receive.tag);`,
    { ranks: 1 },
  );
  expect(printed[0].text).toBe('5');
});

test.each([
  '[3, 1, 2]',
  '[3, 0.5 * 2, 2 ** 32 / 2 ** 31]',
  'Object.freeze([3, 1, 2])',
  'Object.defineProperty([3, 0, 2], 1, { get: () => 1 })',
  'new Proxy([3, 1, 2], {})',
  "new Proxy([3, 1, 2], { get: (list, key) => (key === 'length' ? 2.5 : list[key]) })",
  '(class extends Array {}).of(3, 1, 2)',
  'Object.setPrototypeOf([3, , 2], [0, 1])',
])('a list is read however it is stored: %s', async (list) => {
  const body = `const all = input.split(4);
    console.log(all.pick(${list}).equals(all.block(3).concat(all.block(1), all.block(2))));`;
  expect((await runBody(body, { ranks: 1 })).printed[0].text).toBe('true');
});

test('QuickJS lays out its objects as the bridge takes them', async () => {
  const { ffi, words } = await startQuickJs(FULL_TANK);
  const context = ffi.QTS_NewContext(ffi.QTS_NewRuntime(), 0);
  const objectAt = (pointer) => words[pointer >> 2] >> 2;
  const list = ffi.QTS_NewArray(context);
  const plain = [0, 1, 2].map(() => ffi.QTS_NewObject(context));
  const read = (pointer, word) => words[objectAt(pointer) + OBJECT[word]];
  for (const pointer of plain) words[objectAt(pointer) + OBJECT.length] = 12_345;
  for (const target of [list, ...plain.slice(0, 2)])
    for (const index of [0, 1])
      ffi.QTS_SetProp(context, target, ffi.QTS_NewFloat64(context, index), plain[2]);

  const isDense = (pointer) => (read(pointer, 'kind') & DENSE_ARRAY.mask) === DENSE_ARRAY.kind;
  expect([list, plain[0]].map(isDense)).toEqual([true, false]);
  expect([read(list, 'length'), read(plain[2], 'references')]).toEqual([2, 7]);
  expect(objectAt(read(list, 'items') + VALUE_BYTES)).toBe(objectAt(plain[2]));
  expect(plain.map((pointer) => read(pointer, 'length'))).toEqual([12_345, 12_345, 12_345]);
  // The allocator keeps a block's size in the word before it, and takes one word of that for itself.
  expect((words[objectAt(plain[0]) - 1] >> 3) * 2 - 1).toBeGreaterThan(OBJECT.length);
});

test('a program may catch an error of the API, and go on', async () => {
  const body = 'try { input.block(9); } catch (error) { console.log(error.message); }';
  expect(await runBody(body, { ranks: 1 })).toMatchObject({
    verdict: 'correct',
    printed: [{ text: expect.stringContaining('uses 9 as a block number') }],
  });
});

test('the host is out of reach', async () => {
  const names = [
    'process',
    'require',
    'fetch',
    'self',
    'window',
    'postMessage',
    'setTimeout',
    'Date',
    'std',
    'os',
  ];
  const { printed } = await runBody(
    `const outside = input.constructor.constructor('return globalThis')();
    console.log(${JSON.stringify(names)}.filter((name) => name in outside));`,
    { ranks: 1 },
  );
  expect(printed).toEqual([{ rank: 0, text: '[]' }]);
});

test('one run leaves nothing behind for the next', async () => {
  await runBody('globalThis.left = 1; Array.prototype.includes = null;');
  expect((await runBody('console.log(typeof left, [1].includes(1));', { ranks: 1 })).printed[0].text).toBe(
    'undefined true',
  );
});

test('printing is bounded, and survives an error', async () => {
  const flood = await runBody("for (let i = 0; i < 1000; i++) console.log('x'.repeat(1000));");
  expect(flood.printed).toHaveLength(SANDBOX_LIMITS.printedLines);
  expect(flood.printed[0].text).toHaveLength(SANDBOX_LIMITS.textCharacters + 1);
  expect((await runBody("console.log('before'); null.x;")).printed).toEqual([{ rank: 0, text: 'before' }]);
});

describe('a faulty program fails with its line', () => {
  test.each([
    ['\nlet x = ;', 'syntax-error', 3, /^Line 3: Unexpected token/],
    ['if (rank) {', 'syntax-error', 3, /ends too soon\. A \{ has no \}/],
    ['}', 'syntax-error', 3, /token "\}"\. It closes nothing/],
    ['yield send(mod(1, size), input\nlet x;', 'syntax-error', 3, /line before may lack a \)/],
    ['for (int i = 0; i < 1; i++) {}', 'syntax-error', 2, /Write let in place of int/],
    ['for i in range(size):', 'syntax-error', 2, /Write a loop as for \(let/],
    ['if (rank and size) {}', 'syntax-error', 2, /token "and"\. Write &&/],
    ['for (i = 0; i < 1; i++) {}', 'exception', 2, /'i' is not defined; .* declare it with let/],
    ['yield sendRecv(0, input, 0, output);', 'exception', 2, /; write yield sendrecv\(to, /],
    ['yield MPI_Bcast(input);', 'exception', 2, /; write yield world\.bcast\(buffer/],
    ['let x; let x;', 'syntax-error', 2, /already been declared/],
    ['[1].forEach(() => {\nyield send(0, input);\n});', 'syntax-error', 3, /Only a function\* can yield/],
    ['\nsend(0, input);', 'missing-yield', 3, /Write yield send/],
    ['world.barrier();', 'missing-yield', 2, /Write yield world\.barrier/],
    ['yield* copy(input, output);', 'missing-yield', 2, /Write yield copy/],
    ['yield main({});', 'missing-yield', 2, /Write yield\* main/],
    ['\nundefinedName(1);', 'exception', 3, /ReferenceError: 'undefinedName' is not defined/],
    ["if (rank === 2) throw new Error('no');", 'exception', 2, /rank 2 \(line 2\) throws Error: no\./],
    ['\nyield 7;', 'bad-operation', 3, /not an operation/],
    ['yield send(1, [1, 2]);', 'bad-argument', 2, /must be a buffer/],
    ['yield send(0 / 0, input);', 'bad-argument', 2, /uses NaN as the rank to send to/],
    ["yield send('1', input);", 'bad-argument', 2, /uses "1" as/],
    ['yield send(input, 1);', 'bad-argument', 2, /uses a buffer as the rank to send to/],
    ['yield send(size, input);', 'out-of-bounds', 2, /uses 4 as the rank to send to/],
    ['\nconst part = input.slice(2, 3);', 'out-of-bounds', 3, /uses 3 as the length/],
    ['yield wait(input);', 'bad-request', 2, /not a request/],
    ['yield copy(input, Object.create(output));', 'bad-argument', 2, /must be a buffer/],
    [
      "if (rank === 0) globalThis.mine = scratch('a', 4);\nyield copy(input, mine);",
      'out-of-bounds',
      3,
      /rank 1 .* own spans/,
    ],
    [
      'const cut = output.divided({ length: 2, before: (i) => [8, 0, 8][i] });\nyield send(0, cut.block(0));',
      'out-of-bounds',
      3,
      /outside its own/,
    ],
    ['output.divided({ length: 2,\nbefore: () => null.x });', 'exception', 3, /TypeError/],
    ['let all = input;\nfor (;;) all = all.concat(all);', 'time-limit', 3, /never ends/],
    [
      'const many = input.pick(upTo(5000).fill(0));\nmany.split(1).pick(upTo(5000).fill(0));',
      'time-limit',
      3,
      /huge array/,
    ],
    ['\ninput.pick(new Array(1e9));', 'time-limit', 3, /huge array/],
    ['listedGroup([0, 0]);', 'bad-argument', 2, /different ranks/],
    ['Math.random();', 'not-repeatable', 2, /the same every time/],
    ["\nscratch('huge', 2 ** 45);", 'memory-limit', 3, /256 TiB of scratch/],
    ['\nnew Uint8Array(2 ** 30);', 'memory-limit', 3, /128 MiB/],
    ["'x'.repeat(2 ** 29);", 'memory-limit', 2, /128 MiB/],
    ['const all = [];\nfor (;;) all.push(new Uint8Array(2 ** 20));', 'memory-limit', 3, /128 MiB/],
    ['\nconst down = (n) => down(n + 1) + 1;\ndown(0);', 'stack-limit', 3, /recursion/],
    ['function* down() { yield* down(); }\nyield* down();', 'stack-limit', 2, /recursion/],
    ['\nfor (;;) try { for (;;); } catch {}', 'time-limit', 3, /loop that never ends/],
  ])('%s', async (body, kind, line, message) => {
    const { verdict, problems } = await runBody(body);
    expect([verdict, problems[0].kind, lineOf(problems[0])]).toEqual(['failed', kind, line]);
    expect(problems[0].message).toMatch(message);
    expect((await runSource(BRUCK, ALLGATHER)).verdict).toBe('correct');
  });

  test.each(
    [
      ['', 'no-program'],
      ['export default 7;', 'exception'],
      ['function main() {}', 'no-program'],
      ["import fs from 'node:fs';\nfunction* main() { fs.x(); }", 'syntax-error'],
      [`function* main() { ${'('.repeat(50_000)} }`, 'syntax-error'],
      [`//${'x'.repeat(SANDBOX_LIMITS.sourceCharacters)}`, 'limit'],
      // A built-in that never asks whether to stop.
      ['function* main() { Array.prototype.indexOf.call({ length: 2 ** 50 }, 1); }', 'time-limit'],
    ].map(([source, kind]) => [source.slice(0, 50), source, kind]),
  )('without one: %j', async (_, source, kind) => {
    expect(await runSource(source)).toMatchObject({ verdict: 'failed', problems: [{ kind }] });
  });
});
