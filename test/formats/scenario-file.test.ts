import { expect, test } from 'vitest';
import { readScenarios } from '../../src/formats/scenario-file.ts';
import { decodeText } from '../../src/formats/text-file.ts';
import { expectRejected } from '../support/errors.ts';

const readAll = (text) => readScenarios(text).map(({ place, read }) => [place, read()]);

test.each([
  ['{\n  "ranks": 1\n}\n', [[undefined, { ranks: 1 }]]],
  [
    '[{"ranks": 1},\n{"ranks": 2}]',
    [
      ['Scenario 1', { ranks: 1 }],
      ['Scenario 2', { ranks: 2 }],
    ],
  ],
  [
    '{"ranks": 1}\r\n\r\n{"ranks": 2}',
    [
      ['Line 1', { ranks: 1 }],
      ['Line 3', { ranks: 2 }],
    ],
  ],
])('%j is read', (text, entries) => expect(readAll(text)).toEqual(entries));

test('a bad line spoils no other, even as the first', () => {
  const [bad, good] = readScenarios('{"ranks": \n{"ranks": 2}');
  expectRejected(bad.read, /not valid JSON/);
  expect(good.read()).toEqual({ ranks: 2 });
});

test.each([
  ['UTF-8 with a mark', Buffer.from('\ufeff{"é": 1}')],
  ['UTF-16 with a mark', Buffer.from('\ufeff{"é": 1}', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeff{"é": 1}', 'utf16le').swap16()],
])('%s is decoded', (_name, bytes) => expect(decodeText(bytes)).toBe('{"é": 1}'));

test.each([
  [' \n', /input is empty/],
  ['[ ]\n', /input is empty/],
  ['```json\n{\n"ranks": 1\n}\n```', /at line 1, column 1: invalid symbol, at .```json/],
  ['{\n"source": "// \\" NaN,]",\n// four\n"ranks": 4\n}', /at line 3, column 1: invalid comment/],
  ['{\n"counts": [1,\n2,\n]\n}', /at line 4, column 1: value expected.*no comma before a closing bracket/],
  ['{\n"alpha": NaN\n}', /at line 2, column 10: invalid symbol, at .NaN/],
  ["{'ranks': 4}", /at column 2: .*straight double quotes/],
  ['{\n"ranks": 4\n"root": 1,\n}', /at line 3, column 1: comma expected/],
  ['{"ranks": 4', /close brace expected, at the end/],
])('%j is rejected with its cause', (text, message) => expectRejected(() => readAll(text), message));

test('brackets that nest without end are rejected', () =>
  expectRejected(() => readAll('['.repeat(200_000)), /not valid JSON/));

test('a long list of numbers is one error', () =>
  expectRejected(() => readAll(JSON.stringify(Array(200_000).fill(0))), /holds no scenario/));

test('more scenarios than a file can hold whole are one error', () =>
  expectRejected(() => readAll(`[${'{},'.repeat(500_000)}{}]`), /limit of 500,000 scenarios/));

test('UTF-16 without a mark is refused by name', () =>
  expectRejected(() => decodeText(Buffer.from('{}', 'utf16le')), /UTF-16 without a byte-order mark/));

test.each(
  [
    ['['.repeat(1_000_001), /nest over 1,000,000 deep/],
    [`{${'"a":1,'.repeat(100_001)}"a":1}`, /an object with over 100,000 fields/],
    [`[${'[],'.repeat(1_000_000)}[]]`, /a list of over 1,000,000 lists/],
    [`[${'[{},{},{},{}],'.repeat(500_000)}{}]`, /over 2,000,000 objects/],
  ].map(([text, message]) => [message, text]),
)('JSON of a shape that is slow to parse is refused: %s', (message, text) => {
  expect(() => readScenarios(text)).toThrow(message);
});

test('the marks inside a text are not its shape', () => {
  const source = `\\"${':'.repeat(100_001)}`;
  expect(readScenarios(JSON.stringify({ source }))[0].read()).toEqual({ source });
});
