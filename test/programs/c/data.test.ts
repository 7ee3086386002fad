import { expect, test } from 'vitest';
import { BASIC } from '../../../src/programs/c/mpi/data/basic-types.ts';
import { basicDatatype, combineBlocks } from '../../../src/programs/c/mpi/data/datatype.ts';
import { arrayName } from '../../../src/programs/c/mpi/data/region.ts';
import { signaturesMatch } from '../../../src/programs/c/mpi/data/signatures.ts';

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
