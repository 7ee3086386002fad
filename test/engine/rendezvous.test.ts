import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LimitError } from '../../src/engine/problems.ts';
import { Rendezvous } from '../../src/engine/rendezvous.ts';
import { ANY, apart, copy, irecv, recv, reduce, send, sendrecv, ssend } from '../../src/index.ts';
import { doing, idle, outputOf, runProgram, setupOf } from '../support/machine.ts';
import { SEED, upTo } from '../support/scenarios.ts';

const RANKS = 5;

/** All ranks read one script and each plays its part, so none needs buffering. */
const anyScript = fc.array(
  fc.record({
    kind: fc.constantFrom('send', 'send', 'send', 'ssend', 'shift', 'reduce', 'copy'),
    from: fc.nat(RANKS - 1),
    hop: fc.nat(RANKS - 1),
    tag: fc.nat(2),
    isApart: fc.boolean(),
  }),
  { maxLength: 14, size: 'max' },
);

function* play({ kind, from, hop, tag }, { rank, input, output, scratch }, replies) {
  const to = (from + (hop || 1)) % RANKS;
  const [right, left] = [hop, RANKS - hop].map((way) => (rank + way) % RANKS);
  const note = ({ source, tag: matched, bytes }) => replies[rank].push([source, matched, bytes]);
  if (kind === 'shift') note(yield sendrecv(right, output, left, output, tag));
  else if (kind === 'reduce') {
    if (rank === from) yield reduce(input, output);
  } else if (kind === 'copy') yield copy(input, output);
  else if (rank === from) note(yield (kind === 'send' ? send : ssend)(to, output, tag));
  else if (rank === to) {
    const inbox = scratch('inbox', input.count + hop);
    note(yield recv(from, inbox, tag));
    yield reduce(inbox.slice(0, input.count), output);
  }
}

function playing(script) {
  const replies = upTo(RANKS).map(() => []);
  function* program(call) {
    yield copy(call.input, call.output);
    for (const line of script) {
      const part = play(line, call, replies);
      yield* line.isApart ? apart(part) : part;
    }
  }
  return { program, replies };
}

test('a rendezvous gives the totals, the memory and the replies that the machine gives', () => {
  const runs = 1500;
  let ended = 0;
  fc.assert(
    fc.property(anyScript, fc.constantFrom(0, 65_536), (script, eagerBytes) => {
      const [ours, theirs] = [playing(script), playing(script)];
      const attempt = new Rendezvous(setupOf(RANKS, ours.program, { eagerBytes }), 0);
      const totals = attempt.run();
      // Only an eager send can be overtaken.
      if (!totals && eagerBytes > 0) return;
      ended++;
      const run = runProgram(RANKS, theirs.program, { eagerBytes });
      expect([run.status, run.kinds, totals]).toEqual(['ended', [], run.totals]);
      expect(upTo(RANKS).map((rank) => outputOf(attempt, rank))).toEqual(upTo(RANKS).map(run.held));
      expect(ours.replies).toEqual(theirs.replies);
    }),
    { seed: SEED, numRuns: runs },
  );
  expect(ended).toBeGreaterThan(0.75 * runs);
});

const sending = doing(({ input }) => [send(1, input)]);
const receiving = doing(({ output }) => [recv(0, output)]);
const attemptOf = (programs, options) =>
  new Rendezvous(
    setupOf(programs.length, (call) => programs[call.rank](call), options),
    0,
  );

test.each([
  ['a wildcard', [sending, doing(({ output }) => [recv(ANY, output)])]],
  ['a nonblocking operation', [sending, doing(({ output }) => [irecv(0, output)])]],
  ['another tag', [sending, doing(({ output }) => [recv(0, output, 1)])]],
  ['another context', [sending, (call) => apart(receiving(call))]],
  [
    'a tag out of bounds',
    [doing(({ input }) => [send(1, input, -1)]), doing(({ output }) => [recv(0, output, -1)])],
  ],
  ['a rank out of bounds', [sending]],
  ['too little room', [sending, doing(({ output }) => [recv(0, output.slice(1))])]],
  ['a lost message', [sending, idle]],
  ['a deadlock', [idle, receiving]],
  [
    'messages of two sizes',
    [
      doing(({ input }) => [send(1, input), send(1, input.slice(1))]),
      doing(({ output }) => [recv(0, output), recv(0, output)]),
    ],
  ],
])('%s is left to the machine', (_name, programs) => {
  expect(attemptOf(programs).run()).toBeUndefined();
});

test.each([['messages'], ['operations'], ['ranges']])('it keeps to the limit on %s', (limit) => {
  expect(attemptOf([sending, receiving]).run()).toEqual({ steps: 1, messages: 1, bytes: 8, evenBytes: 8 });
  expect(() => attemptOf([sending, receiving], { limits: { [limit]: 0 } }).run()).toThrow(LimitError);
});
