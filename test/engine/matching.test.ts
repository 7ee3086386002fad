import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  ANY,
  apart,
  copy,
  irecv,
  isend,
  listedGroup,
  NOTHING,
  recv,
  send,
  sendrecv,
  ssend,
  stridedGroup,
  waitAll,
  waitAny,
  within,
} from '../../src/engine/api.ts';
import { Mailboxes } from '../../src/engine/matching/matching.ts';
import { EVENT, Postings, SENDING } from '../../src/engine/scheduler/posting.ts';
import { NONE } from '../../src/engine/trace/trace.ts';
import { doing, idle, runProgram, runRanks } from '../support/engine.ts';
import { SEED } from '../support/scenarios.ts';

const low = (span) => span.slice(0, 4);
const high = (span) => span.slice(4);

describe('a message finds its receive', () => {
  test('by source', () => {
    const sender = doing(({ input }) => [send(0, low(input))]);
    const run = runRanks([
      doing(({ output }) => [recv(2, low(output)), recv(1, high(output))]),
      sender,
      sender,
    ]);
    expect(run.held(0)).toBe('2[0,4) 1[0,4)');
  });

  test('by tag', () => {
    const run = runRanks([
      doing(({ output }) => [recv(1, low(output), 7), recv(1, high(output), 3)]),
      doing(({ input }) => [send(0, low(input), 3), send(0, high(input), 7)]),
    ]);
    expect(run.held(0)).toBe('1[4,8) 1[0,4)');
  });

  test.each([
    [1, 5],
    [ANY, 5],
    [1, ANY],
    [ANY, ANY],
  ])('without overtaking, from %s with tag %s', (from, tag) => {
    const run = runRanks([
      doing(({ output }) => [recv(from, low(output), tag), recv(from, high(output), tag)]),
      doing(({ input }) => [send(0, high(input), 5), send(0, input.slice(0, 1), 5)]),
    ]);
    expect(run.held(0)).toBe('1[4,8) 1[0,1) -');
  });

  test.each([
    [ANY, 1],
    [1, ANY],
  ])('among those posted, the earliest: %s before %s', (first, second) => {
    const run = runRanks([
      function* ({ output }) {
        yield waitAll([yield irecv(first, low(output)), yield irecv(second, high(output))]);
      },
      doing(({ input }) => [send(0, high(input)), send(0, low(input))]),
    ]);
    expect(run.held(0)).toBe('1[4,8) 1[0,4)');
  });

  test('only in its own part of an algorithm, even with wildcards', () => {
    const run = runRanks([
      function* ({ output }) {
        yield* apart([recv(ANY, low(output), ANY)]);
        yield recv(1, high(output));
      },
      function* ({ input }) {
        yield send(0, low(input));
        yield* apart([send(0, high(input))]);
      },
    ]);
    expect(run.held(0)).toBe('1[4,8) 1[0,4)');
  });

  test('by the numbers of a subgroup within a subgroup', () => {
    const sources = [];
    const run = runProgram(6, (call) =>
      within(stridedGroup(1, 3, 2), call, (odd) =>
        within(listedGroup([2, 0]), odd, function* ({ rank, input, output }) {
          if (rank === 0) yield send(1, input);
          else sources.push((yield recv(ANY, output)).source);
        }),
      ),
    );
    expect([run.schedule, run.held(1), sources]).toEqual([['5>1'], '5[0,8)', [0]]);
  });

  test('as a plain search of two lists would, on random postings', () => {
    const posting = fc.record({
      sending: fc.boolean(),
      // Sources 37 apart share a line once the queue is long.
      source: fc.constantFrom(NONE, 0, 1, 2, 3, 4, 5, 37, 38, 39, 74, 75),
      tag: fc.integer({ min: NONE, max: 1 }),
      context: fc.nat(1),
    });
    const fit = (a, b) => a === b || a === NONE || b === NONE;
    fc.assert(
      fc.property(fc.array(posting, { minLength: 40, maxLength: 150 }), (all) => {
        const postings = new Postings();
        let pair = [];
        const mailboxes = new Mailboxes(100, postings, (...ends) => (pair = ends));
        const waiting = [];
        all.forEach(({ sending, context, ...wild }, event) => {
          const [source, tag] = [wild.source, wild.tag].map((value) => (sending ? Math.abs(value) : value));
          const at = waiting.findIndex(
            (other) =>
              other.sending !== sending &&
              other.context === context &&
              fit(other.source, source) &&
              fit(other.tag, tag),
          );
          const [rank, peer] = sending ? [source, 99] : [99, source];
          const posted = postings.open(
            sending ? SENDING : 0,
            { rank, task: rank },
            event,
            peer,
            context,
            tag,
            NOTHING,
          );
          pair = [];
          if (sending) mailboxes.send(posted);
          else mailboxes.receive(posted);
          expect(postings.cells[pair[Number(sending)] + EVENT]).toBe(waiting[at]?.event);
          if (at < 0) waiting.push({ sending, context, source, tag, event });
          else waiting.splice(at, 1);
        });
      }),
      { seed: SEED },
    );
  });
});

describe('wildcards', () => {
  test('take the message posted first, then the lowest rank, and tell what came', () => {
    const seen = [];
    runProgram(5, function* ({ rank, input, output }) {
      // Rank 1 posts its send a step after ranks 2 and 3.
      if (rank === 1) yield recv(4, output);
      if (rank === 4) yield send(1, input);
      else if (rank > 0) yield send(0, input.slice(0, rank), 10 * rank);
      else
        for (let turn = 0; turn < 3; turn++) {
          const { source, tag, bytes } = yield recv(ANY, output, ANY);
          seen.push([source, tag, bytes]);
        }
    });
    expect(seen).toEqual([
      [2, 20, 2],
      [3, 30, 3],
      [1, 10, 1],
    ]);
  });

  test('waitAny gives the request that ends first, and each only once', () => {
    const order = [];
    runRanks([
      function* ({ output }) {
        const requests = [yield irecv(1, low(output)), yield irecv(2, high(output))];
        order.push((yield waitAny(requests)).source, (yield waitAny(requests)).source);
      },
      doing(({ input, output }) => [recv(2, output), send(0, low(input))]),
      doing(({ input }) => [send(0, low(input)), send(1, input)]),
    ]);
    expect(order).toEqual([2, 1]);
  });

  test('waitAny breaks a tie by posting order, whatever the order of its list', () => {
    const winners = [];
    runProgram(
      2,
      function* ({ rank, input, output }) {
        const first = yield irecv(1 - rank, output);
        const second = yield isend(1 - rank, input);
        winners.push((yield waitAny([second, first])) === first);
        yield waitAll([first, second]);
      },
      { eagerBytes: 0 },
    );
    expect(winners).toEqual([true, true]);
  });
});

describe('a payload', () => {
  test('may be shorter than its receive', () => {
    const run = runRanks([
      doing(({ output }) => [recv(1, output)]),
      doing(({ input }) => [send(0, input.slice(5))]),
    ]);
    expect([run.status, run.held(0)]).toEqual(['ended', '1[5,8) -']);
  });

  test.each([
    [0, 1],
    [1, 0],
  ])('that is longer fails at the receiver: %i to %i', (from, to) => {
    const run = runProgram(
      2,
      doing(({ rank, input, output }) => [rank === from ? send(to, input) : recv(from, output.slice(1))]),
    );
    expect(run.status).toBe('failed');
    expect(run.problems).toMatchObject([
      {
        kind: 'truncation',
        ranks: [to],
        message: `At the start, rank ${to} has room for 7 bytes, but the message from rank ${from} has 8.`,
      },
    ]);
  });

  test('is read when its send is posted', () => {
    const run = runRanks([
      doing(({ output }) => [recv(1, output)]),
      doing(({ input }) => [send(0, low(input)), copy(high(input), low(input))]),
    ]);
    expect([run.held(0), run.kinds]).toEqual(['1[0,4) -', []]);
  });

  test('may gather and scatter several ranges', () => {
    const run = runRanks([
      doing(({ output }) => [recv(1, output.split(4).pick([3, 0, 1]))]),
      doing(({ input }) => [send(0, input.split(8).blocks(5, 6))]),
    ]);
    expect(run.held(0)).toBe('1[7,8) 1[0,3) - 1[5,7)');
  });

  test('to oneself is a local copy: no step and no message', () => {
    const run = runProgram(
      1,
      doing(({ input, output }) => [sendrecv(0, input, 0, output)]),
      { eagerBytes: 0 },
    );
    expect([run.status, run.held(0), run.schedule]).toEqual(['ended', '0[0,8)', []]);
  });

  test('that nobody receives is a warning', () => {
    const run = runRanks([doing(({ input }) => [send(1, input)]), idle]);
    expect([run.status, run.warnings[0].message]).toEqual([
      'ended',
      'Rank 0 sends 8 bytes to rank 1, which never receives them.',
    ]);
  });

  test.each([
    [
      'writing under a send',
      ({ input }) => isend(0, low(input)),
      ({ input, output }) => copy(output, input),
      true,
    ],
    [
      'reading under a send',
      ({ input }) => isend(0, low(input)),
      ({ input, output }) => copy(input, output),
      false,
    ],
    [
      'writing beside a send',
      ({ input }) => isend(0, low(input)),
      ({ input }) => copy(low(input), high(input)),
      false,
    ],
    [
      'reading under a receive',
      ({ output }) => irecv(0, output),
      ({ input, output }) => copy(output, input),
      true,
    ],
  ])('in flight: %s', (_name, start, touch, warns) => {
    const { kinds } = runProgram(
      1,
      doing((call) => [start(call), touch(call)]),
    );
    expect(kinds.includes('buffer-in-flight')).toBe(warns);
    expect(kinds).toContain('request-never-waited');
  });
});

test.each([
  ['out-of-bounds', /uses 2 as the rank to send to/, ({ input }) => send(2, input)],
  ['out-of-bounds', /uses -1 as the rank to receive from/, ({ output }) => recv(-1, output)],
  ['out-of-bounds', /uses -1 as a tag/, ({ input }) => ssend(1, input, -1)],
  ['out-of-bounds', /uses 9 as the length of a slice/, ({ input }) => input.slice(0, 9)],
  ['size-mismatch', /copies 4 bytes into 8/, ({ input, output }) => copy(low(input), output)],
  ['bad-request', /not a request/, () => waitAll([undefined])],
  ['bad-request', /no request left/, () => waitAny([])],
  ['bad-operation', /not a buffer/, () => send(1, [1, 2])],
  ['bad-operation', /write yield\*/, () => apart([])],
  ['exception', /throws: .*nothing/, ({ nothing }) => nothing.nothing],
])('a misuse fails as %s: %s', (kind, message, misuse) => {
  const { status, problems } = runRanks([idle, doing((call) => [misuse(call)])]);
  expect([status, problems]).toMatchObject([
    'failed',
    [{ kind, ranks: [1], message: expect.stringMatching(message) }],
  ]);
});

test('what a send or receive gave back stays as it was, while later ones come and go', () => {
  const kept = [];
  const { status } = runProgram(2, function* ({ rank, input, output }) {
    for (const tag of [1, 2, 3, 4]) {
      if (rank === 0) yield ssend(1, input.slice(0, tag), tag);
      else {
        kept.push(yield (tag % 2 ? recv : irecv)(ANY, output, ANY));
        yield waitAll(kept);
      }
    }
  });
  expect([status, kept]).toMatchObject([
    'ended',
    [1, 2, 3, 4].map((tag) => ({ source: 0, tag, bytes: tag })),
  ]);
});

test('a rank may not use the scratch buffer of another', () => {
  let borrowed;
  const { problems } = runRanks([
    doing(({ input, scratch }) => [copy(input, (borrowed = scratch('own', input)))]),
    doing(({ output }) => [copy(borrowed, output)]),
  ]);
  expect(problems).toMatchObject([
    { kind: 'bad-operation', ranks: [1], message: expect.stringContaining('scratch buffer of another rank') },
  ]);
});
