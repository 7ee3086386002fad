import { expect, test } from 'vitest';
import { check, simulate } from '../../src/index.ts';
import { lastOf, lineOf, runBody } from '../support/programs.ts';

const gather = (receiving) => `if (rank !== root) return yield send(root, input);
yield copy(input, output.block(root));
${receiving}`;
const BY_ARRIVAL = gather(
  'for (let slot = 0; slot < size; slot++) if (slot !== root) yield recv(ANY, output.block(slot));',
);
const BY_SOURCE = gather(`const inbox = scratch('inbox', input);
for (let i = 1; i < size; i++) {
  const { source } = yield recv(ANY, inbox);
  yield copy(inbox, output.block(source));
}`);
const onRanks = (ranks) => ({ collective: 'gather', ranks, count: 1 });

test.each([3, 4, 16, 64])('a gather that files blocks as they come is wrong on %i ranks', async (ranks) => {
  const { verdict, problems } = await runBody(BY_ARRIVAL, onRanks(ranks));
  expect(verdict).toBe('wrong');
  const { choice, message, data } = problems[0];
  expect(choice).toMatchObject({
    kind: 'receive',
    rank: 0,
    site: { line: 4 },
    taken: { rank: ranks - 1 },
    other: { rank: 1 },
  });
  expect(message).toContain(`rank 0’s receive from ANY (line 4) takes the message of rank ${ranks - 1}`);
  expect(data.cause.site.line).toBe(4);
});

test('its check passes up to 2 ranks and fails from 3', async () => {
  const source = `function* main({ rank, size, root, input, output }) {\n${BY_ARRIVAL}\n}`;
  const { cells } = await lastOf(
    check({ ...onRanks(1), algorithms: [{ id: 'custom', source }] }, { ranks: [1, 2, 3, 5] }),
  );
  expect(cells[0].map(({ status }) => status)).toEqual(['pass', 'pass', 'fail', 'fail']);
});

test('a gather that files them by source is right in all orders, and says how many it tried', async () => {
  const { verdict, orders, why } = await runBody(BY_SOURCE, onRanks(5));
  expect([verdict, orders]).toEqual(['correct', { tried: 24, isComplete: true }]);
  expect(why.join()).toContain('All 24 orders');
  const large = await runBody(BY_SOURCE, onRanks(16));
  expect([large.verdict, large.orders.isComplete]).toEqual(['correct', false]);
  expect(large.why.join()).toContain(`${large.orders.tried} orders`);
});

test('every case of a check finds a rare order, as a run does', async () => {
  const rare = gather(`const inbox = scratch('inbox', input);
let order = '';
for (let i = 1; i < size; i++) {
  const { source } = yield recv(ANY, inbox);
  if ((order += source) !== '3142') yield copy(inbox, output.block(source));
}`);
  const source = `function* main({ rank, size, root, input, output, scratch }) {\n${rare}\n}`;
  const { cases, cells } = await lastOf(
    check({ ...onRanks(1), algorithms: [{ id: 'custom', source }] }, { ranks: [5] }),
  );
  // The order names ranks 1 to 4, and so needs root 0.
  expect(cases.filter((_, row) => cells[row][0].verdict === 'wrong')).toEqual([
    'an element a block',
    'three elements a block',
    'past the eager limit',
  ]);
});

test('a program without choices has no orders, whatever its built-ins do inside', async () => {
  const result = await runBody("yield world.alltoall(input, output, { algorithm: 'openmpi:linear_sync' });");
  expect([result.verdict, result.orders]).toEqual(['correct', undefined]);
});

test('a task farm is correct, and prints what its usual order prints', async () => {
  const { verdict, warnings, orders, printed } = await runBody(`
if (rank > 0) {
  do yield send(0, input); while ((yield recv(0, output, ANY)).tag === 0);
  return;
}
for (let tasks = 6, working = size - 1; working > 0; tasks--) {
  const { source } = yield recv(ANY, output);
  if (tasks === 6) console.log(source);
  yield send(source, input, tasks > 0 ? 0 : 1);
  if (tasks <= 0) working--;
}`);
  expect([verdict, warnings, printed]).toEqual(['correct', [], [{ rank: 0, text: '1' }]]);
  expect(orders.tried).toBeGreaterThan(20);
});

test('a rank with thousands of messages waiting for its wildcards is tried in another order too', async () => {
  const { verdict, orders } = await runBody(`
if (rank > 0) for (let i = 0; i < 2000; i++) yield send(0, input);
else for (let i = 0; i < 6000; i++) yield recv(ANY, output);`);
  expect([verdict, orders]).toEqual(['correct', { tried: 2, isComplete: false }]);
});

test('a message that comes many steps later may still be taken first', async () => {
  const { verdict, problems } = await runBody(`
if (rank === 0) { yield recv(ANY, output); yield recv(3, output); }
if (rank === 1) { yield send(2, input); yield send(0, input); }
if (rank === 2) { yield recv(ANY, output); yield send(3, input); }
if (rank === 3) { yield recv(ANY, output); yield send(0, input); }`);
  expect(verdict).toBe('deadlock');
  expect(problems[0].choice).toMatchObject({ rank: 0, taken: { rank: 3 }, other: { rank: 1 } });
});

test('waitAny may give back any request that can end', async () => {
  const { verdict, problems } = await runBody(
    gather(`const inbox = scratch('inbox', output), open = [];
for (let i = 1; i < size; i++) open.push(yield irecv(i, inbox.block(i)));
for (let i = 1; i < size; i++) yield copy(inbox.block((yield waitAny(open)).source), output.block(i));`),
    onRanks(3),
  );
  expect(verdict).toBe('wrong');
  expect(problems[0].message).toContain('waitAny (line 6) gives back the receive from rank 2 (line 5)');
});

test('where the usual order fails, the choice that would avoid it is named', async () => {
  const { verdict, problems } = await runBody(
    'if (rank > 0) yield send(0, input); else { yield recv(ANY, output); yield recv(1, output); }',
    { ranks: 3 },
  );
  expect([verdict, problems[0].choice.taken.rank, problems[0].choice.other.rank]).toEqual(['deadlock', 1, 2]);
});

test('an order that only buffering allows is not a reason to warn', async () => {
  const { warnings, orders } = await runBody(
    `if (rank === 0) { yield recv(ANY, output); yield recv(ANY, output); }
if (rank === 1) { yield send(0, input); yield send(2, input); }
if (rank === 2) { yield recv(1, output); yield send(0, input); }`,
    { ranks: 3 },
  );
  expect([warnings, orders]).toEqual([[], { tried: 2, isComplete: true }]);
});

test('a warning that only another order gives is found', async () => {
  const { warnings } = await runBody(
    `if (rank > 0) return yield send(0, input);
if ((yield recv(ANY, output)).source === 1) yield recv(2, output);`,
    { ranks: 3 },
  );
  expect(warnings[0]).toMatchObject({ kind: 'message-never-received', choice: { taken: { rank: 2 } } });
});

test('a send to oneself before the receive needs buffering', async () => {
  const { warnings } = await runBody(
    'yield send(root, input);\nif (rank === root) for (let i = 0; i < size; i++) yield recv(i, output.block(i));',
    { collective: 'gather', count: 8 },
  );
  expect(warnings.map(({ kind }) => kind)).toEqual(['needs-buffering']);
  expect([lineOf(warnings[0]), warnings[0].message]).toEqual([2, expect.stringContaining('irecv')]);
});

test.each([
  ['sendrecv(rank, input, rank, output)', []],
  ['sendrecvReplace(rank ^ 1, output, rank ^ 1)', []],
  ['sendrecv(rank ^ 1, output, rank ^ 1, output)', ['sendrecv-overlap']],
  ['sendrecv(rank ^ 1, output.slice(0, 2), rank ^ 1, output.slice(1, 2))', ['sendrecv-overlap']],
  ['sendrecv(rank ^ 1, output.split(4).pick([3, 0]), rank ^ 1, output.split(4).pick([2, 1]))', []],
  [
    'sendrecv(rank ^ 1, output.split(4).pick([3, 0]), rank ^ 1, output.split(4).pick([1, 3]))',
    ['sendrecv-overlap'],
  ],
])('%s warns of %j', async (call, kinds) => {
  const { verdict, warnings } = await runBody(`yield ${call};`);
  expect([verdict, warnings.map(({ kind }) => kind)]).toEqual(['correct', kinds]);
});

test('the advice under needs-buffering is given only for a send of the user’s that is received', async () => {
  const advice = async (body) =>
    (await runBody(body, { ranks: 2 })).warnings
      .find(({ kind }) => kind === 'needs-buffering')
      .message.split('would hang.')[1];
  expect(await advice('yield send(1 - rank, input); yield recv(1 - rank, output);')).toContain('irecv');
  expect(await advice('yield send(1 - rank, input);')).toBe('');
  expect(
    await advice(`const other = yield world.split(0);
if (rank === 0) { yield world.bcast(output); yield other.bcast(output); }
else { yield other.bcast(output); yield world.bcast(output); }`),
  ).toBe('');
});

test('a built-in whose waitAny takes other requests when nothing is buffered is not said to hang', async () => {
  const window = { id: 'openmpi:linear_sync', maxRequests: 2 };
  const { runs } = await simulate({ collective: 'alltoall', algorithms: [window], ranks: 8 });
  expect(runs[0]).toMatchObject({ verdict: 'correct', warnings: [] });
});

test('a hang beside a built-in is still warned of', async () => {
  const body = 'yield world.barrier(); yield send(rank ^ 1, NOTHING); yield recv(rank ^ 1, NOTHING);';
  expect((await runBody(body)).warnings).toMatchObject([{ kind: 'needs-buffering' }]);
});
