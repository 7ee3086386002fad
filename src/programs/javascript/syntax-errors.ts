const TOKEN = /^([\w$]{1,32}|\S)/u;
const C_DECLARATION = /\b(int|long|float|double|bool|char|size_t|unsigned) +$/;
const WORD_OPERATORS = new Map([
  ['and', '&&'],
  ['or', '||'],
]);

function count(text: string, character: string): number {
  return text.split(character).length - 1;
}

/** What the writer probably meant, from the text before the token that the parser did not expect. */
function advice(before: string, token: string): string {
  const type = C_DECLARATION.exec(before)?.[1];
  if (type) return ` Write let in place of ${type}, or choose C as the language.`;
  if (WORD_OPERATORS.has(token)) return ` Write ${WORD_OPERATORS.get(token)}.`;
  if (/\bfor +$/.test(before)) return ' Write a loop as for (let i = 0; i < size; i++) { … }.';
  if (token === '}' && count(before, '}') >= count(before, '{')) return ' It closes nothing: remove it.';
  const previous = /([^\n]*\S)[^\S\n]*\n\s*$/.exec(before.slice(-1000))?.[1] ?? '';
  return count(previous, '(') > count(previous, ')') ? ' The line before may lack a ).' : '';
}

/** A parser's `cause` as sentences that name what it met at `offset` and, for the usual slips, the fix. */
export function explainSyntax(cause: string, text: string, offset: number | undefined): string {
  if (offset === undefined || !cause.startsWith('Unexpected token')) return `${cause}.`;
  const before = text.slice(0, offset);
  const token = TOKEN.exec(text.slice(offset).trimStart())?.[0];
  if (token === undefined)
    return `The program ends too soon.${count(before, '{') > count(before, '}') ? ' A { has no }.' : ''}`;
  const fix = advice(before, token);
  const named = `Unexpected token "${token}"`;
  return fix ? `${named}.${fix}` : `${named}${cause.slice('Unexpected token'.length)}.`;
}
