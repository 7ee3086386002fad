import { expect, onTestFinished, test, vi } from 'vitest';
import { ringAllreduce } from '../../src/algorithms/allreduce/ring.ts';
import { compile } from '../../src/programs/javascript/compile.ts';
import { editableCopy } from '../../src/programs/javascript/copies.ts';
import { takeInterpreter } from '../../src/programs/javascript/sandbox.ts';
import { SANDBOX_LIMITS } from '../../src/programs/javascript/limits.ts';
import { lineOf, runBody, runSource } from '../support/programs.ts';

const RING = `function* ring({ rank, size, input, output }) {
  yield copy(input, output.block(rank));
  for (let i = 0; i < size - 1; i++)
    yield sendrecv(mod(rank + 1, size), output.block(mod(rank - i, size)), mod(rank - 1, size), output.block(mod(rank - i - 1, size)));
}`;

function lower(limits) {
  const before = { ...SANDBOX_LIMITS };
  Object.assign(SANDBOX_LIMITS, limits);
  onTestFinished(() => void Object.assign(SANDBOX_LIMITS, before));
}

test.each([32, 200])('a ring on %i ranks passes, however fast the clock goes', async (ranks) => {
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 60_000));
  onTestFinished(() => clock.mockRestore());
  expect((await runSource(RING, { collective: 'allgather', ranks })).verdict).toBe('correct');
});

test('an operation of a ring counts as one, so that the advice on ranks holds', async () => {
  lower({ patience: 0, work: 31 * 32 + 2 * 32 + 32 });
  expect((await runSource(RING, { collective: 'allgather', ranks: 32 })).verdict).toBe('correct');
  expect(await runSource(RING, { collective: 'allgather', ranks: 33 })).toMatchObject({
    verdict: 'refused',
    problems: [{ kind: 'limit', message: expect.stringContaining('Lower the number of ranks') }],
  });
});

test('a block of a long pick costs about what any other does', async () => {
  lower({ work: 1500, patience: 0 });
  const body = `const all = scratch('all', 500).split(500).pick(upTo(500));
    for (let i = 0; i < all.blockCount; i++) yield copy(all.block(i), output.slice(0, 1));`;
  expect((await runBody(body, { ranks: 1 })).verdict).toBe('correct');
});

test('a script burns the same fuel, whatever ran before it', async () => {
  const interpreter = await takeInterpreter();
  const burn = (script) => (interpreter.load(script), interpreter.burnt);
  const script = 'new Map(upTo(1000).map((i) => [{}, `${i}`]));';
  const first = burn(script);
  burn('globalThis.kept = upTo(5000).map(String);');
  expect(() => burn('new Uint8Array(2 ** 30);')).toThrow(/memory/);
  expect(burn(script)).toBe(first);
  expect(first).toBeGreaterThan(1000);
});

test.each([
  "for (;;) yield phase('again');",
  'for (let d = 0; d < size; d *= 2) yield sendrecv(mod(rank + 1, size), input, mod(rank - 1, size), output);',
  'for (let i = 0; i < size; i--) yield copy(input, output);',
])('a rank that yields without end fails: %s', async (body) => {
  lower({ patience: 1000 });
  const { verdict, problems } = await runBody(body);
  expect([verdict, problems[0].kind, lineOf(problems[0])]).toEqual(['failed', 'operation-limit', 2]);
});

test('a large buffer excuses a long loop only if it is moved in small pieces', async () => {
  lower({ patience: 1000, work: 10_000 });
  const run = (body) => runBody(`let i = 0; ${body}`, { ranks: 1, count: 1_000_000 });
  expect((await run('while (i < 1) yield copy(input, output);')).problems[0].kind).toBe('operation-limit');
  expect((await run('while (i < 2000) yield copy(input.slice(i, 1), output.slice(i++, 1));')).verdict).toBe(
    'correct',
  );
  expect((await run('for (; i < 4000; i += 2) yield copy(input, output);')).verdict).toBe('correct');
});

test.each([
  'let i = 0; while (i < input.count) yield copy(input.slice(i, 1), output.slice(i, 1));',
  'for (let i = 0; i < size; i++) upTo(i); let i = 0; while (i < size) yield world.barrier();',
  'for (let at = 0; at < input.count; at + 1) yield copy(input.slice(at, 1), output.slice(at, 1));',
])('a loop that cannot end fails soon, however small its pieces: %s', async (body) => {
  lower({ shortPatience: 100 });
  expect((await runBody(body, { count: 1_000_000 })).problems).toMatchObject([
    { kind: 'operation-limit', message: expect.stringContaining('nothing changes its condition') },
  ]);
});

test.each([
  "let i = 0; const step = () => i++; while (i < 3) { step(); yield phase('a'); }",
  "let i = 0, j = 0; while (i < 3) { [i, j] = [j, j + 1]; yield phase('a'); }",
  "let i = 0; for (; i < 3; i++) yield phase('a');",
  'const open = [1, 2]; while (open.length > 0) yield phase(`${open.pop()}`);',
  'const left = { count: 2 }, same = left; while (left.count > 0) yield phase(`${same.count--}`);',
  "let i = 0; while (true) { yield phase('a'); if (i++ > 2) break; }",
  "let i = 0; outer: for (const _ of [1]) while (true) { yield phase('a'); if (i++ > 2) continue outer; }",
  'let i = 0; try { for (;;) yield phase(`${input.block(i++).count}`); } catch {}',
  "let i = 0; function* all() { for (;;) yield phase('a'); } for (const op of all()) { yield op; if (i++ > 2) break; }",
  "let i = 0; function* tags() { for (;;) yield i++; } tags().next(); yield* apart(['a'].map(phase)); tags().next();",
  "function* all() { for (;;) yield phase('a'); } const [a, b] = all(); yield* [a, b];",
  "function* jobs() { for (;;) yield function* () { yield phase('a'); }; } yield* jobs().next().value();",
  'const open = [1, 2]; while (open != 0) yield phase(`${open.pop()}`);',
  "const open = [1, 2]; while (open > '') yield phase(`${open.pop()}`);",
  'let n = 2; const left = { valueOf: () => n }; while (left > 0) yield phase(`${n--}`);',
])('a loop that ends is not taken for one that cannot: %s', async (body) => {
  lower({ shortPatience: 0, firstTurns: 0 });
  expect((await runBody(body)).verdict).toBe('correct');
});

test('a helper that cannot end fails soon, unless the program may abandon it', async () => {
  lower({ shortPatience: 0, firstTurns: 0 });
  const run = (main) => runSource(`function* all() { while (true) yield phase('a'); }\n${main}`);
  const { problems } = await run('function* main() { yield* all(); }');
  expect(problems[0].message).toContain('nothing changes its condition');
  expect((await run('export default () => all().take(2);')).verdict).toBe('correct');
});

test('a program that is too long for its ranks is first told of a deadlock at its start', async () => {
  lower({ shortPatience: 10, work: 2000 });
  const body = `yield copy(input, output);
    for (let i = 1; i < size; i++) { yield recv(mod(rank - 1, size), output); yield send(mod(rank + 1, size), input); }`;
  expect((await runBody(body, { ranks: 40 })).verdict).toBe('deadlock');
});

test('a ring on too many ranks is refused before it has used up its work', async () => {
  lower({ shortPatience: 100, firstTurns: 0 });
  const source = await editableCopy(ringAllreduce);
  expect(compile(source).leastYields(10)).toBe(3 + 3 * 9);
  const noisy = source.replace('yield reduce', "console.log('lap'); yield reduce");
  const { problems, printed } = await runSource(noisy, { collective: 'allreduce', ranks: 1200 });
  expect([problems[0].message, printed]).toEqual([expect.stringContaining('fits on 1,100'), undefined]);
});

test.each([
  ['for (let i = 1; i < size; i++) all.push(yield irecv(i, output));', 9],
  ['const n = 2 * call.size; for (let i = 0; i < n; i++) if (rank) yield a; else { yield a; yield b; }', 20],
  ['if (size === 1) return; for (let i = 0; i < size; i++) yield a;', 10],
  ['yield* laps(size - 1); yield* laps(rank);', 9],
  ['if (rank > 0) return; for (let i = 0; i < size; i++) yield a;', 0],
  ['for (let i = 0; i < rank; i++) yield a;', 0],
  ['for (let i = 0; i < size; i++) if (rank) yield a;', 0],
  ['for (let i = 0; i < size; i++) rank && (yield a);', 0],
  ['for (let i = 0; i < size; i++) all?.push(yield a);', 0],
  ['for (let i = 0; i < size; i++) { if (rank) continue; yield a; }', 0],
  ['for (let i = 0; i < size; i++) { yield a; if (rank) break; }', 0],
  ['for (let i = 0; i < size; i++) { yield a; i *= 2; }', 0],
  ['let n = size; const halve = () => (n /= 2); for (let i = 0; i < n; i++) yield halve();', 0],
  ['call.size = 2; for (let i = 0; i < call.size; i++) yield a;', 0],
  ['function* laps() {} yield* laps(size);', 0],
  ['const { size: n } = yield world.split(rank); for (let i = 0; i < n; i++) yield a;', 1],
])('the text promises no more yields than it is sure of: %s', (body, least) => {
  const source = `function* laps(n) { for (let k = 0; k < n; k++) yield a; }
    function* main(call) { const { rank, size } = call; ${body} }`;
  expect(compile(source).leastYields(10)).toBe(least);
});

test('a root may send each piece to every rank', async () => {
  lower({ patience: 1000 });
  const body = `for (let at = 0, piece = 100; at < output.count; at += piece)
    if (rank > 0) yield recv(0, output.slice(at, piece));
    else for (let to = 1; to < size; to++) yield send(to, output.slice(at, piece));`;
  expect((await runBody(body, { collective: 'bcast', ranks: 80, count: 8000 })).verdict).toBe('correct');
});

test('a while loop may repeat a step more than 100,000 times', async () => {
  const body = "let turn = 0; while (turn++ < 101_000) yield phase('again');";
  expect((await runBody(body, { ranks: 1 })).verdict).toBe('correct');
});

test.each([
  ['for (let i = 0; i < 1e7; i++) yield copy(input, output);', /fewer and larger pieces/],
  ['for (let i = 0; i < 100; i++) { upTo(1e5); yield copy(input, output); }', /Most of it is computing/],
])('a finite run that is too long is refused: %s', async (body, advice) => {
  lower({ patience: 1000, work: 5000 });
  const { verdict, problems } = await runBody(body);
  expect([verdict, problems[0].kind]).toEqual(['refused', 'limit']);
  expect(problems[0].message).toMatch(advice);
});

test('spans count as memory only while a program holds them', async () => {
  lower({ ranges: 200_000 });
  const body = (keep) =>
    `const kept = [], zeros = upTo(1000).fill(0);\nfor (let i = 0; i < 200; i++) kept[${keep}] = input.pick(zeros);`;
  expect((await runBody(body('0'), { ranks: 1 })).verdict).toBe('correct');
  expect((await runBody(body('i'), { ranks: 2 })).problems).toMatchObject([
    { kind: 'memory-limit', site: { line: 3 } },
  ]);
  expect((await runBody(`${body('i % 20')}\nyield world.barrier();`, { ranks: 12 })).verdict).toBe('refused');
});

test.each(['input.block(0)', 'yield isend(0, NOTHING)'])(
  'a rank that fills the memory with %s is blamed',
  async (item) => {
    const body = `const all = [new Uint8Array(120 * 2 ** 20)];\nfor (let i = 0; i < 1e6; i++) all.push(${item});`;
    expect((await runBody(body)).problems).toMatchObject([{ kind: 'memory-limit', ranks: [0] }]);
  },
);

test('ranks that fill the memory only together are refused', async () => {
  const body = 'const table = new Uint8Array(2 ** 22);\nyield world.barrier();';
  expect((await runBody(body, { ranks: 16 })).verdict).toBe('correct');
  expect(await runBody(body, { ranks: 64 })).toMatchObject({
    verdict: 'refused',
    problems: [{ message: expect.stringContaining('The ranks together') }],
  });
});
