import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ANY, irecv, isend, issend, NOTHING, wait, waitAny } from '../../src/engine/api.ts';
import { choiceKey, chooser } from '../../src/engine/matching/choice-keys.ts';
import { Choices } from '../../src/engine/matching/choices.ts';
import { exploreOrders, PASSES } from '../../src/engine/matching/orders.ts';
import { Scheduler } from '../../src/engine/scheduler/scheduler.ts';
import { setupOf } from '../support/engine.ts';
import { SEED, upTo } from '../support/scenarios.ts';

const RANKS = 3;

/** Each rank's script posts sends and receives, and waits for the latest or for any of the open ones. */
const scripts = fc
  .array(
    fc.record({
      from: fc.nat(RANKS - 1),
      to: fc.constantFrom(0, 0, 1, 2),
      tag: fc.nat(1),
      isSynchronous: fc.boolean(),
      anySource: fc.constantFrom(true, true, false),
      anyTag: fc.boolean(),
      at: fc.tuple(fc.nat(9), fc.nat(9)),
      waits: fc.tuple(...upTo(2).map(() => fc.constantFrom('last', 'last', 'any', undefined))),
    }),
    { minLength: 2, maxLength: 5 },
  )
  .map((messages) =>
    upTo(RANKS).map((rank) =>
      messages
        .flatMap(({ from, to, tag, isSynchronous, anySource, anyTag, at, waits }) => [
          { on: from, at: at[0], post: { to, tag, isSynchronous }, waits: waits[0] },
          {
            on: to,
            at: at[1],
            post: { from: anySource ? ANY : from, tag: anyTag ? ANY : tag },
            waits: waits[1],
          },
        ])
        .filter(({ on }) => on === rank)
        .toSorted((a, b) => a.at - b.at)
        .flatMap(({ post, waits }) => (waits ? [post, waits] : [post])),
    ),
  );

const nameOutcome = (perRank) => perRank.map((values) => values.join('')).join('|');

/** Every way that the scripts can go, from MPI's rules alone: any one enabled action at a time. */
function allOutcomes(all) {
  const outcomes = new Set();
  const visited = new Set();
  const takes = (receive, send) =>
    receive.from !== undefined &&
    send.to === receive.rank &&
    !receive.isMatched &&
    !send.isMatched &&
    [ANY, send.rank].includes(receive.from) &&
    [ANY, send.tag].includes(receive.tag);
  const hasEnded = (post) => post.isMatched || post.isSynchronous === false;

  function visit(state) {
    const name = JSON.stringify(state);
    if (visited.has(name)) return;
    visited.add(name);
    const moves = [];
    const posts = state.flatMap((own) => own.posts);
    state.forEach(({ at, open, posts: own }, rank) => {
      const next = all[rank][at];
      if (typeof next === 'object')
        moves.push((copy) => {
          const me = copy[rank];
          const place = me.posts.length;
          const slot = next.from === ANY ? me.chosen.push('-') - 1 : undefined;
          me.posts.push({ ...next, rank, place, slot, isMatched: false });
          me.open.push(place);
          me.at++;
        });
      open.forEach((place, index) => {
        if (!hasEnded(own[place]) || !(next === 'any' || (next === 'last' && index === open.length - 1)))
          return;
        moves.push((copy) => {
          if (next === 'any' && open.length > 1) copy[rank].chosen.push(index);
          copy[rank].open.splice(index, 1);
          copy[rank].at++;
        });
      });
      for (const receive of own)
        for (const send of posts)
          if (
            own.find((some) => takes(some, send)) === receive &&
            state[send.rank].posts.find((some) => takes(receive, some)) === send
          )
            moves.push((copy) => {
              copy[rank].posts[receive.place].isMatched = copy[send.rank].posts[send.place].isMatched = true;
              if (receive.from === ANY) copy[rank].chosen[receive.slot] = send.rank;
            });
    });
    if (moves.length === 0)
      outcomes.add(
        nameOutcome(
          state.map(({ chosen }) =>
            chosen.flatMap((value, slot) => (value === '-' ? [] : `${slot}=${value} `)),
          ),
        ),
      );
    for (const move of moves) {
      const copy = JSON.parse(name);
      move(copy);
      visit(copy);
    }
  }
  visit(upTo(RANKS).map(() => ({ at: 0, posts: [], open: [], chosen: [] })));
  return outcomes;
}

function* play(script) {
  let open = [];
  for (const next of script)
    if (next === 'last') yield wait(open.pop());
    else if (next === 'any') {
      const ended = yield waitAny(open);
      open = open.filter((request) => request !== ended);
    } else if (next.from !== undefined) open.push(yield irecv(next.from, NOTHING, next.tag));
    else open.push(yield (next.isSynchronous ? issend : isend)(next.to, NOTHING, next.tag));
}

function exploredOutcomes(all) {
  const outcomes = [];
  const attempt = (choices) => {
    const { status } = new Scheduler(
      setupOf(RANKS, ({ rank }) => play(all[rank])),
      'events',
      choices,
    ).run();
    expect(status).not.toBe('failed');
    const made = [...choices.made].toSorted((a, b) => a.key - b.key);
    const slot = (key, rank) => upTo(20).find((before) => choiceKey(rank, before) === key);
    if (!choices.isCutShort)
      outcomes.push(
        nameOutcome(
          upTo(RANKS).map((rank) =>
            made
              .filter(({ key }) => chooser(key) === rank)
              .map(({ key, value }) => `${slot(key, rank)}=${value} `),
          ),
        ),
      );
    return { choices, grade: choices.isCutShort ? undefined : PASSES, work: 1 };
  };
  const { tried, isComplete } = exploreOrders(attempt(new Choices()), attempt, Infinity);
  return { outcomes: outcomes.slice(1), tried, isComplete };
}

test('exploring tries every order that MPI allows, each once, and no other', () => {
  let most = 0;
  fc.assert(
    fc.property(scripts, (all) => {
      const allowed = [...allOutcomes(all)].toSorted();
      const { outcomes, tried, isComplete } = exploredOutcomes(all);
      expect([outcomes.toSorted(), tried, isComplete]).toEqual([allowed, allowed.length, true]);
      most = Math.max(most, tried);
    }),
    { seed: SEED, numRuns: 400 },
  );
  expect(most).toBeGreaterThan(5);
});
