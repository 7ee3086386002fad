import { describe, expect, test } from 'vitest';
import { API_HELP } from '../../src/programs/javascript/help.ts';
import { lineOf, runBody, runSource } from '../support/programs.ts';

async function expectFault(run, kind, line, message) {
  const { verdict, problems } = await run;
  expect([verdict, problems[0]?.kind, lineOf(problems[0] ?? {})]).toEqual(['failed', kind, line]);
  expect(problems[0].message).toMatch(message);
}

describe('a bad argument is named, with its line', () => {
  test.each([
    [
      "yield world.allreduce(input, output, { operation: 'max' });",
      /option "operation".*op, datatype and algorithm/,
    ],
    ["yield world.allreduce(input, output, 'max');", /write \{ op: "max" \}/],
    ["yield world.allreduce(input, output, ['max']);", /a list as the options/],
    ['yield world.allreduce(input, output, 0);', /uses 0 as the options/],
    ["yield world.allreduce(input, output, { op: 'maks' });", /"maks" as the option op/],
    ['yield world.allreduce(input, output, { algorithm: 3 });', /the option algorithm/],
    ["yield world.bcast(output, 0, { op: 'max' });", /option "op"/],
    ['yield world.bcast(output, 0, { root: 1 });', /option "root"/],
    ['yield world.bcast(input, output);', /a buffer as the root/],
    ['yield world.bcast(output, null);', /null as the root/],
    ["yield world.barrier({ datatype: 'byte' });", /option "datatype"/],
    ["yield world.reduce(input, output, { op: 'max' });", /an object as the root/],
    ['yield world.allgatherv(input, output, [1, 1, 1, 1], { counts: [] });', /option "counts"/],
    ['yield world.allgatherv(input, output, [1, , 1, 1]);', /undefined as a count/],
    ['yield world.split();', /without color/],
    ['yield world.split(rank < 2);', /true as a colour/],
    ['yield world.Barrier();', /write barrier/],
    ['yield world.broadcast(output);', /it has .*bcast/],
    ['yield world.waitAll([]);', /stands by itself/],
    ['yield send(0);', /without data; write yield send\(to, data, tag = 0\)/],
    ['yield send(0, input, 0, world);', /4 arguments/],
    ['yield send(undefined, input);', /undefined as the rank to send to/],
    ['yield send(0, input, ANY);', /"any" as a tag/],
    ['yield sendrecvReplace(0, output, 0, input);', /a buffer as a tag/],
    ["yield reduce(input, output, 'max');", /"max" as the place/],
    ['yield waitAll(yield isend(rank, input));', /a request as the requests/],
    ['yield phase();', /without name/],
    ['scratch(input);', /scratch\(name, like\)/],
    ["scratch('a', '4');", /"4" as the size/],
    ['mod(rank - 1);', /without size/],
    ['mod(NaN, size);', /NaN as the value/],
    ['mod(rank, 0);', /above 0/],
    ['upTo(input);', /a buffer as a length/],
    ['upTo(1, size);', /2 arguments/],
    ['stridedGroup(0, 1.5);', /size of a group/],
    ['input.block(0, 1);', /2 arguments/],
    ["input.slice('1');", /"1" as the start/],
    ['input.pick(0);', /must be a list/],
    ['input.concat([output]);', /a list as one of the other spans/],
    ['yield* within([0, 1], { rank }, function* () {});', /listedGroup/],
    ['yield* within(listedGroup([0]), rank, function* () {});', /as the call/],
    ['yield* within(listedGroup([0]), { rank }, () => {});', /calling a function\*/],
    ['yield* apart(function* () {});', /a function as the part/],
    ['input.length;', /write \.count/],
    ['output[0] = 1;', /write yield copy/],
    ['output[0];', /write \.slice\(0, 1\)/],
    ['for (const x of input);', /\.block\(i\)/],
    ['input + output;', /yield reduce/],
    ['if (input > 0);', /as a number/],
    ['output.count = 1;', /cannot be changed/],
    ['output.sum = 1;', /cannot be changed/],
    ['output.fill(0);', /it has count, bytes/],
    ['(yield isend(rank, input)).src;', /it has source, tag and bytes/],
    ['(yield isend(rank, input)) + 1;', /a request as a number/],
  ])('%s', (body, message) => expectFault(runBody(body), 'bad-argument', 2, message));

  test.each([
    ['function* main(rank, size) {}', /needs braces/],
    ['function* ring(me, n, input, output) {}', /ring needs braces/],
    ['function* main(me) { me % 2; }', /write braces/],
    ['function* main({ rank, ranks }) {}', /uses ranks .* it has rank, size/],
    ['function* main(call) { call.Rank; }', /write rank/],
    ['function* main(call, { segment }) {}', /segmentBytes/],
    ['function* main(call) { yield* within(listedGroup([0]), call, function* ({ rnak }) {}); }', /rnak/],
  ])('%s', (source, message) => expectFault(runSource(`\n${source}`), 'bad-argument', 2, message));

  test('no call in the help takes a stray argument, or a symbol', async () => {
    const owners = { global: '', call: '', span: 'input.', communicator: 'world.' };
    const calls = API_HELP.filter(({ name, signature }) => signature.includes('(') && name !== 'console.log');
    for (const { scope, name } of calls)
      for (const args of ['Symbol()', '...upTo(7)'])
        await expectFault(
          runBody(`const made = ${owners[scope]}${name}(${args});`, { ranks: 1 }),
          name === 'wait' && args === 'Symbol()' ? 'bad-request' : 'bad-argument',
          2,
          /./,
        );
  });
});

describe('what is made and never yielded is blamed at its line', () => {
  const HELPER = 'function* helper() { yield world.barrier(); }';
  test.each([
    'const half = yield world.split(rank % 2);\nhalf.allreduce(input, output);',
    'const half = yield world.split(0);\nif (rank === 1) half.barrier(); else yield half.barrier();\nyield half.bcast(output);',
    '\nrank ? send(0, input) : recv(1, output);',
    'if (rank > 0) yield recv(0, output);\nelse [1, 2, 3].forEach((to) => send(to, input));',
    '\nconst s = recv(0, output);',
    '\nconst s = send(mod(rank + 1, size), input);\nyield recv(mod(rank - 1, size), output);',
    'for (let i = 0; i < 3; i++) {\nconst s = send(mod(rank + 1, size), input);\nyield recv(ANY, output); }',
    '\nconst r = irecv(0, output);\nyield wait(r);',
    '\nconst r = recv(ANY, output);\nyield send(r.source, input);',
    '\nconst half = world.split(0);\nyield half.barrier();',
    '\nconst all = upTo(size).map((to) => isend(to, input));\nyield waitAll(all);',
    'const all = [yield isend(rank, input), yield irecv(rank, output)];\nall.forEach(wait);',
    '\nreturn copy(input, output);',
    '\nworld?.barrier();',
    '\nyield [copy(input, output)];',
    'const half = yield world.split(0);\nyield* half.barrier();',
    `${HELPER}\nhelper();`,
    `${HELPER}\nyield helper();`,
    `${HELPER}\nif (rank === 3) helper(); else yield* helper();`,
    `${HELPER}\n[1].forEach(helper);`,
    '\n[1].forEach(function* (to) { yield send(to, input); });',
    `${HELPER}\nconst part = apart(helper());`,
    `${HELPER}\nrank < 4 && within(stridedGroup(0, 4), { rank, size }, helper);`,
    'const steps = { *block() { yield world.barrier(); } };\nsteps.block();',
    '\nwhile (rank >= 0) void phase(1);',
  ])('%s', (body) => expectFault(runBody(body), 'missing-yield', 3, /write yield|yield each/));

  test('but not in a deadlock that comes before its yield', async () => {
    const { verdict } = await runBody(
      'const steps = [recv(mod(rank - 1, size), output), send(mod(rank + 1, size), input)];\nfor (const step of steps) yield step;',
    );
    expect(verdict).toBe('deadlock');
  });
});

test.each([
  'const steps = [isend(rank, input), recv(rank, output)];\nconst request = yield steps[0];\nyield steps[1];\nyield wait(request);',
  'const again = copy(input, output);\nyield again;\nyield again;',
  'yield* [copy(input, output), world.barrier()];',
  'const all = [yield isend(rank, input), yield irecv(rank, output)];\nfor (const step of all.map(wait)) yield step;',
  'function* part() { yield world.barrier(); }\nconst parts = [0, 1].map(part);\nfor (const one of parts) yield* apart(one);',
  'function* peers() { yield 1; }\nconst unused = peers();',
  'const r = yield isend(rank, input);\nif (!r.seen) r.seen = true;\nyield recv(rank, output);\nyield wait(r);',
  'const { barrier } = world;\nyield barrier();',
  'yield world.bcast(output, undefined, { algorithm: undefined });\nyield world.split(undefined);',
  'yield world.gatherv(input.slice(0, 1), output, rank ? undefined : [1, 1, 1, 1]);',
  'yield copy(input, output);\nyield world.sendrecvReplace(mod(rank + 1, size), output, mod(rank - 1, size));',
  'console.log(`${input}`, [input], world, upTo(size).filter(isPowerOfTwo), floorPowerOfTwo(rank), upTo(-1));',
  'const none = null;\nnone?.a().b();\nfor (let i = 0; i < 1; i++) {}mod(1, 2);\nreturn(mod)(1, 2);',
])('a sound program passes: %s', async (body) => {
  expect(await runBody(body)).toMatchObject({ verdict: 'correct', problems: [], warnings: [] });
});

test('a field with a default need not be in the argument', async () => {
  expect((await runSource('function* main({ rank, depth = 0 }) {}')).verdict).toBe('correct');
});

describe('among several generators', () => {
  const FIRST = "function* first({ rank }) { console.log('first'); }";
  test('the result says which one ran', async () => {
    const { why } = await runSource(`${FIRST}\nfunction* second({ rank }) {}`);
    expect(why).toEqual([expect.stringMatching(/second \(line 2\), not first/)]);
  });

  test.each(['', 'rank, size', 'a, b, c'])('one that takes (%s) is passed over', async (parameters) => {
    const { printed } = await runSource(`${FIRST}\nfunction* helper(${parameters}) {}`, { ranks: 1 });
    expect(printed).toEqual([{ rank: 0, text: 'first' }]);
  });
});

test.each(['source', 'tag', 'bytes'])(
  'the %s of a wildcard receive is known only after its wait',
  async (field) => {
    const start = 'const request = yield irecv(ANY, output, ANY); yield send(rank, input);';
    const read = `console.log(request.${field});`;
    await expectFault(runBody(`${start}\n${read}`), 'bad-argument', 3, /not ended; write yield wait/);
    expect((await runBody(`${start} yield wait(request); ${read}`)).verdict).toBe('correct');
  },
);
