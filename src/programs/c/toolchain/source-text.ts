import { splitLines, type Place } from './diagnostics.ts';
import type { Library, Sources } from './program.ts';

export const COMMENT_OR_LITERAL =
  /\bR"(?:\([^]*?\)|\w+\([^]*?\)\w+)"|\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?<!\b\d[\w']{0,80}')(?:\\.|[^'\\\n])*'/g;

/** Replaces `length` characters of a file. */
export interface Rewrite {
  at: number;
  length: number;
  text: string;
}

/** Blanks comments and literals, and keeps every place. */
export const bareCode = (text: string): string =>
  text.replace(COMMENT_OR_LITERAL, (found) => found.replace(/./g, ' '));

const CLOSING: Record<string, string> = { '(': ')', '{': '}', '<': '>' };

/** The place after the bracket that closes the one at `start`, in bare code. */
export function findClosing(code: string, start: number, reach = 100_000): number | undefined {
  const [opening, closing] = [code[start], CLOSING[code[start]]];
  for (let at = start, depth = 0; at < Math.min(code.length, start + reach); at++) {
    depth += Number(code[at] === opening) - Number(code[at] === closing);
    if (depth === 0) return at + 1;
  }
  return undefined;
}

export const isInCode = ({ files }: Sources, pattern: RegExp): boolean =>
  Object.values(files).some((text) => pattern.test(bareCode(text)));

/** Where a name stands in a file, and whether that is inside braces. */
export function findName({ files }: Sources, file: string, name: string): (Place & { isNested: boolean })[] {
  let depth = 0;
  return splitLines(bareCode(files[file])).flatMap((text, index) =>
    [...text.matchAll(/[{}]|\w+/g)].flatMap(({ 0: token, index: offset }) => {
      depth += Number(token === '{') - Number(token === '}');
      return token === name ? [{ file, line: index + 1, column: offset + 1, isNested: depth > 0 }] : [];
    }),
  );
}

/** The system headers that a file includes before any code or macro of the user's. */
export function findLeadingIncludes({ files }: Sources, unit: string, { headers }: Library): string[] {
  const names: string[] = [];
  const code = files[unit].replace(COMMENT_OR_LITERAL, (found) => (found.startsWith('/') ? '' : found));
  for (const line of splitLines(code).filter((text) => text.trim() !== '')) {
    const name = /^\s*#\s*include\s*[<"](.+)[>"]\s*$/.exec(line)?.[1];
    if (name === undefined || Object.keys(files).some((file) => file.endsWith(name))) break;
    if (!Object.hasOwn(headers, name)) names.push(name);
  }
  return names;
}

/** The files to compile. */
export function findUnits({ files }: Sources): string[] {
  const included = Object.values(files).flatMap((text) =>
    [...text.matchAll(/^[ \t]*#[ \t]*include[ \t]*"(?:.*\/)?(.+?)"/gm)].map(([, name]) => name),
  );
  return Object.keys(files).filter(
    (name) => /\.(c|cc|cpp|cxx|c\+\+)$/i.test(name) && !included.includes(name.replace(/.*[/\\]/, '')),
  );
}
