import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copy, recv, reduce, send } from '../../src/engine/api.ts';
import { discardLarge } from '../../src/engine/data/discard.ts';
import { equalLayout } from '../../src/engine/data/layout.ts';
import { RangeMap, RangeMaps } from '../../src/engine/data/range-map.ts';
import { Span } from '../../src/engine/data/span.ts';
import { doing, runProgram, runRanks } from '../support/engine.ts';
import { runFirst, SEED, upTo } from '../support/scenarios.ts';

test('of the arrays that a run has done with, the large ones are freed', () => {
  const [small, large] = [2 ** 10, 2 ** 20].map((length) => new Int32Array(length));
  discardLarge(small, large);
  expect([small.length, large.length]).toEqual([2 ** 10, 0]);
});

test('a range map holds what an array would, in the fewest ranges', () => {
  const size = 24;
  const write = fc.tuple(fc.nat(size), fc.nat(size), fc.nat(2), fc.nat(1));
  fc.assert(
    fc.property(fc.array(write, { maxLength: 30, size: 'max' }), (writes) => {
      const map = RangeMap.filled(size, 0, 0);
      const array = upTo(size).map(() => '0 0');
      for (const [start, end, first, second] of writes) {
        map.set(start, end, first, second);
        array.fill(`${first} ${second}`, start, end);
      }
      const read = [];
      map.each(0, size, (from, to, first, second) =>
        read.push(...upTo(to - from).map(() => `${first} ${second}`)),
      );
      expect(read).toEqual(array);
      const fewest = array.filter((value, at) => value !== array[at - 1]).length;
      expect([map.exceeds(fewest - 1), map.exceeds(fewest)]).toEqual([true, false]);
    }),
    { seed: SEED, numRuns: 1000 },
  );
});

test('pieces that arrive in any order merge into one range', () => {
  const order = [5, 0, 7, 2, 1, 6, 3, 4];
  const run = runRanks([
    doing(({ output }) => order.map((at) => recv(1, output.slice(at, 1)))),
    doing(({ input }) => order.map((at) => send(0, input.slice(at, 1)))),
  ]);
  expect(run.held(0)).toBe('1[0,8)');
});

test('a reduction keeps its operands in order, and merges when done in pieces', () => {
  const run = runRanks([
    doing(({ input, output }) => [
      recv(1, output),
      ...upTo(4).map((at) =>
        reduce(output.split(4).block(at), input.split(4).block(at), output.split(4).block(at)),
      ),
    ]),
    doing(({ input }) => [send(0, input)]),
  ]);
  expect(run.held(0)).toBe('1+0[0,8)');
});

test('a copy between overlapping spans reads before it writes', () => {
  const run = runProgram(
    1,
    doing(({ input, output }) => [copy(input, output), copy(output.slice(0, 6), output.slice(2))]),
  );
  expect(run.held(0)).toBe('0[0,2) 0[0,6)');
});

test('a message may split an element, but a reduction may not', () => {
  const half = (operation) =>
    runProgram(
      1,
      doing(({ input, output }) => [operation(input.byteSlice(0, 4), output.byteSlice(0, 4))]),
      { elementBytes: 8 },
    );
  expect([half(copy).held(0), half(reduce).kinds]).toEqual(['0[0,4) -', ['size-mismatch']]);
});

test.each([2 ** 31, 2 ** 32 + 1, 2 ** 39 - 1])('offsets and sizes of %i bytes stay exact', (half) => {
  const run = runRanks(
    [doing(({ output }) => [recv(1, output.split(2).blocks(1, 2))]), doing(({ input }) => [send(0, input)])],
    { bytes: 2 * half },
  );
  expect([run.held(0), run.trace.messageBytes(0)]).toEqual([`1[${half},${2 * half}) 1[0,${half})`, 2 * half]);
});

test('a ring allreduce of 1 TiB takes the events and ranges of one of 32 bytes', async () => {
  const [small, large] = await Promise.all(
    [4, 2 ** 37].map((count) =>
      runFirst({ collective: 'allreduce', algorithms: ['ring'], ranks: 4, count }, {}),
    ),
  );
  expect(large.result).toMatchObject({ verdict: 'correct', bytes: 6 * 2 ** 40 });
  expect(large.result.sends[0][0]).toEqual([1, 2 ** 38]);
  for (const table of ['events', 'writes']) expect(large.trace[table].length).toBe(small.trace[table].length);
});

test('a shared span keeps its blocks only once enough ranks have asked for it', () => {
  const span = new Span(1, 0, 3200, 4, equalLayout(800, 4));
  const ask = () => Span.share(span);
  upTo(99).forEach(ask);
  expect(span.block(7)).not.toBe(span.block(7));
  expect(ask().block(7)).toBe(span.block(7));
  expect(span.block(7)).toEqual(new Span(1, 28, 4, 4));
});

test('maps that share a pool keep their own values, while others come and go', () => {
  const size = 60;
  const change = fc.tuple(fc.nat(3), fc.nat(size - 1), fc.nat(40));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 300, size: 'max' }), (changes) => {
      const pool = new RangeMaps();
      const fresh = () => ({ map: RangeMap.filled(size, 0, 0, pool), values: upTo(size).map(() => 0) });
      const owners = upTo(4).map(fresh);
      for (const [index, at, value] of changes) {
        if (value === 0) owners.splice(index, 1, fresh())[0].map.release();
        owners[index].map.set(at, at + 1, value, 0);
        owners[index].values[at] = value;
      }
      for (const { map, values } of owners) {
        const held = [];
        map.each(0, size, (from, to, value) => held.push(...upTo(to - from).map(() => value)));
        expect(held).toEqual(values);
        map.release();
      }
      expect(pool.used).toBe(0);
    }),
    { seed: SEED, numRuns: 50 },
  );
});

test('each of many scratch buffers keeps its own data, on each rank', () => {
  const { held } = runProgram(
    2,
    doing(({ input, output, scratch }) => {
      const buffers = upTo(8).map(() => scratch('byte', 1));
      return [
        ...buffers.map((buffer, at) => copy(input.slice(at, 1), buffer)),
        ...buffers.map((buffer, at) => copy(buffer, output.slice(at, 1))),
      ];
    }),
  );
  expect([held(0), held(1)]).toEqual(['0[0,8)', '1[0,8)']);
});
