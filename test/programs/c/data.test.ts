import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BASIC } from '../../../src/programs/c/mpi/data/basic-types.ts';
import { basicDatatype, combineBlocks } from '../../../src/programs/c/mpi/data/datatype.ts';
import { overlap, repeatsMemory } from '../../../src/programs/c/mpi/data/outline.ts';
import { arrayName, Region } from '../../../src/programs/c/mpi/data/region.ts';
import { signaturesMatch } from '../../../src/programs/c/mpi/data/signatures.ts';
import { Ledger } from '../../../src/programs/c/mpi/ledger.ts';

test('structs are compared to their last field', () => {
  const endingIn = (last) =>
    combineBlocks(
      ['CHAR', 'INT', 'DOUBLE', 'SHORT', 'LONG', 'BYTE', last].map((name, at) => ({
        offset: 8 * at,
        type: basicDatatype(BASIC[name]),
        count: 1,
      })),
    );
  const sent = endingIn('INT');
  expect(signaturesMatch(sent, endingIn('INT'), 3 * sent.sentBytes)).toBe(true);
  expect(signaturesMatch(sent, endingIn('FLOAT'), sent.sentBytes)).toBe(false);
});

test.each([
  ['(void *)&grid[1][0]', 'grid'],
  ['((char *)tmp + offset)', 'tmp'],
  ['s.values.data()', 's.values'],
  ['static_cast<char *>(p->cells)', 'p->cells'],
])('%s is part of %s', (text, name) => expect(arrayName({ text })).toBe(name));

test('a ledger holds what a map does, in whichever order its items leave', () => {
  const steps = fc.array(fc.option(fc.nat(), { freq: 2 }), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(steps, (picks) => {
      const [ledger, map] = [new Ledger(), new Map()];
      for (const [turn, pick] of picks.entries()) {
        const key = pick === null ? turn : pick % (turn + 1);
        if (pick === null) {
          ledger.add(key, `item ${key}`);
          map.set(key, `item ${key}`);
          continue;
        }
        expect([ledger.get(key), ledger.take(key)]).toEqual([map.get(key), map.get(key)]);
        map.delete(key);
      }
      expect(ledger.values).toEqual([...map.values()]);
    }),
  );
});

test('regions overlap, or repeat memory, just if they name some byte twice', () => {
  const byte = basicDatatype(BASIC.BYTE);
  const block = fc.record({
    offset: fc.nat(8),
    type: fc.constant(byte),
    count: fc.integer({ min: 1, max: 3 }),
  });
  const type = fc
    .tuple(fc.array(block, { minLength: 1, maxLength: 3 }), fc.option(fc.integer({ min: -6, max: 12 })))
    .map(([blocks, extent]) => [combineBlocks(blocks), extent])
    .map(([plain, extent]) => (extent === null ? plain : plain.resized({ lower: 0, extent })));
  const places = fc.array(fc.tuple(fc.nat(30), fc.nat(3), fc.nat(1)), { minLength: 1, maxLength: 2 });
  const bytesOf = (regions) =>
    regions.flatMap(({ intervals }) => intervals.flatMap(([start, end]) => range(start, end)));
  fc.assert(
    fc.property(fc.tuple(type, type), places, places, (types, ...lists) => {
      const [some, others] = lists.map((list) =>
        list.map(([at, count, which]) => new Region(100 + at, count, types[which])),
      );
      const own = new Set(bytesOf(some));
      expect(repeatsMemory(some)).toBe(own.size < bytesOf(some).length);
      expect(overlap(some, others)).toBe(bytesOf(others).some((at) => own.has(at)));
    }),
    { numRuns: 500 },
  );
});
