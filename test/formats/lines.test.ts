import { expect, test } from 'vitest';
import { filledLines } from '../../src/text/lines.ts';

test('lines keep their numbers and their blanks, whatever ends them', () => {
  expect([...filledLines(' a \r\n\r\n\t\n\rb\u2028c\rd\n  \n e')]).toEqual([
    { line: 1, text: ' a ' },
    { line: 5, text: 'b\u2028c' },
    { line: 6, text: 'd' },
    { line: 8, text: ' e' },
  ]);
});
