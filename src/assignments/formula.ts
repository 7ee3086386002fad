import { ScenarioError } from '../text/errors.ts';
import { quoted } from '../text/phrases.ts';

/** `p` ranks, and a whole vector of `n` bytes, which a whole program lacks. */
export interface Letters {
  p: number;
  n: number | undefined;
}

const LONGEST_FORMULA = 200;
const TOKEN = /\d+(?:\.\d+)?|log2|log|lg|ceil|floor|sqrt|\S/g;
const FUNCTIONS = new Map([
  ['lg', Math.log2],
  ['log2', Math.log2],
  ['ceil', Math.ceil],
  ['floor', Math.floor],
  ['sqrt', Math.sqrt],
]);
const BRACKETS = new Map<string, [closing: string, (value: number) => number]>([
  ['(', [')', (value) => value]],
  ['⌈', ['⌉', Math.ceil]],
  ['⌊', ['⌋', Math.floor]],
]);

/** Works out a formula as it is written on a blackboard, such as `2n(p − 1)/p` or `⌈lg p⌉ + 1`. */
export function evaluateFormula(text: string, letters: Letters, field: string): number {
  const plain = text
    .normalize('NFC')
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/[×·⋅]/g, '*')
    .replaceAll('₂', '2');
  const tokens: string[] = plain.match(TOKEN) ?? [];
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() === token;
  function reject(cause: string): never {
    throw new ScenarioError(
      `The goal for ${field}, ${quoted(text)}, ${cause}. Write it with numbers, p,${letters.n === undefined ? '' : ' n,'} + - * / ^, lg, ceil, floor and sqrt, as in ceil(lg p) + 1.`,
      field,
    );
  }
  const stray = (token: string | undefined): never =>
    reject(token === undefined ? 'ends too soon' : `cannot have ${quoted(token)} where it stands`);

  function atom(): number {
    const token = tokens.shift();
    if (token === 'p' || token === 'n')
      return letters[token] ?? reject('has n, but a whole program has no one vector');
    if (token === undefined) return stray(token);
    if (/^\d/.test(token)) return Number(token);
    if (token === 'log') return reject('does not say the base of log');
    const apply = FUNCTIONS.get(token);
    if (apply) {
      // Either `lg 2p` or `lg p^2` could be read in two ways.
      if (/^(\d[\d.]* [pn(]|[\w.]+ \^)/.test(tokens.join(' ')))
        reject(`needs brackets to say what ${token} applies to`);
      return apply(atom());
    }
    const [closing, round] = BRACKETS.get(token) ?? stray(token);
    const value = sum();
    return take(closing) ? round(value) : stray(tokens[0]);
  }
  function power(): number {
    const base = atom();
    return take('^') ? base ** power() : base;
  }
  function product(): number {
    let value = power();
    for (let isDivided = false; ;) {
      if (take('*')) [value, isDivided] = [value * power(), false];
      else if (take('/')) [value, isDivided] = [value / power(), true];
      else if (!/^[a-z(⌈⌊]/.test(tokens[0] ?? '')) return value;
      else if (isDivided) reject('needs brackets or * to say what it divides by');
      else value *= power();
    }
  }
  function sum(): number {
    let value = product();
    for (;;)
      if (take('+')) value += product();
      else if (take('-')) value -= product();
      else return value;
  }

  if (text.length > LONGEST_FORMULA) reject(`is longer than ${LONGEST_FORMULA} characters`);
  const value = sum();
  return tokens.length > 0 ? stray(tokens[0]) : value;
}
