import type { Language } from './program.ts';
import { bareCode, COMMENT_OR_LITERAL } from './source-text.ts';

/*
 * The library reads 4 bytes for %ld, and the user's long has 8 (longs.ts). A format that stands in its call is rewritten,
 * so that clang can check it. Any other may be anything, so its call goes to runtime.c with the width of each argument.
 */

/** The functions that collex/formats.h stands in for, and which of their arguments is the format. */
const FORMAT_POSITIONS = new Map(
  Object.entries({ printf: 0, fprintf: 1, sprintf: 1, snprintf: 2, scanf: 0, fscanf: 1, sscanf: 1 }),
);
const CONVERSIONS = {
  c: /%%|(%[-+#'\d$*.]*|% [\d.]*(?=l[di]\b))[lzt](?=[diouxXn])/g,
  'c++': /%%|(%[-+#'\d$*.]*|% [\d.]*(?=l[di]\b))l(?=[diouxXn])/g,
};
const FORMAT_FUNCTION = /\b(?:v?(?:f|s|sn|d|as)?w?printf|v?[fs]?w?scanf)\b/g;
const ONLY_LITERALS = /^(?:\s|\\|\b(?:PRI|SCN)\w+)*$/;
const PRINTS_AS_IT_IS = /(?:puts\s*\(|<<)\s*$/;
const LONGEST_CALL = 10_000;

type Span = [start: number, end: number];

/** The arguments of a call whose name ends at `from`. */
function findArguments(code: string, from: number): Span[] {
  const rest = code.slice(from, from + LONGEST_CALL);
  const spans: Span[] = [];
  if (!/^\s*\(/.test(rest)) return spans;
  let [depth, start] = [0, from + rest.indexOf('(') + 1];
  for (const { 0: mark, index } of rest.matchAll(/[(),]/g)) {
    if (depth === 1 && mark !== '(') {
      spans.push([start, from + index]);
      start = from + index + 1;
    }
    depth += Number(mark === '(') - Number(mark === ')');
    if (depth === 0) break;
  }
  return spans;
}

interface Calls {
  /** Where the names of the calls end whose formats are fitted as the program runs. */
  fitted: number[];
  /** The formats that stand in their calls. */
  formats: Span[];
  /** The other arguments. */
  data: Span[];
  /** Some format takes a way that is not followed, such as through vprintf. */
  hasHiddenFormat: boolean;
}

function findCalls(text: string, isMacro: (name: string) => boolean): Calls {
  const code = bareCode(text);
  const calls: Calls = { fitted: [], formats: [], data: [], hasHiddenFormat: false };
  for (const { 0: name, index } of code.matchAll(FORMAT_FUNCTION)) {
    const spans = findArguments(code, index + name.length);
    const span = spans[FORMAT_POSITIONS.get(name) ?? -1];
    const format = span && code.slice(...span);
    const isMember = /(?:\.|->|\w(?<!std)::)$/.test(code.slice(Math.max(0, index - 5), index));
    if (!span || isMember || isMacro(name) || /^\s*(?:const|char)\b/.test(format)) {
      calls.hasHiddenFormat = true;
      continue;
    }
    const hasStar = name.endsWith('printf') && /%[-+#\d.]*\*/.test(text.slice(...span));
    if (ONLY_LITERALS.test(format) && !hasStar) calls.formats.push(span);
    else calls.fitted.push(index + name.length);
    calls.data.push(...spans.filter((other) => other !== span));
  }
  return calls;
}

/** Every character keeps its place. */
export function widenFormats(files: Record<string, string>, language: Language): Record<string, string> {
  const defined = Object.values(files).flatMap(
    (text) => text.match(/(?<=#[ \t]{0,9}define[ \t]{1,9})\w+/g) ?? [],
  );
  const found = Object.entries(files).map(([name, text]) => ({
    name,
    text,
    ...findCalls(text, (called) => defined.includes(called)),
  }));
  const mayAnyBeFormat = found.some(({ hasHiddenFormat }) => hasHiddenFormat);
  return Object.fromEntries(
    found.map(({ name, text, fitted, formats, data }) => {
      const isFormat = (at: number): boolean => {
        const holds = ([start, end]: Span): boolean => start <= at && at < end;
        if (formats.some(holds)) return true;
        return (
          mayAnyBeFormat && !data.some(holds) && !PRINTS_AS_IT_IS.test(text.slice(Math.max(0, at - 200), at))
        );
      };
      const letters = text
        .replace(COMMENT_OR_LITERAL, (token, at: number) => {
          // %jd is %lld in as many letters as %ld.
          const widened = token.replace(CONVERSIONS[language], (all, start?: string) =>
            start ? `${start}j` : all,
          );
          return widened !== token && isFormat(at) ? widened : token;
        })
        .split('');
      for (const end of fitted) letters[end - 1] = '$';
      return [name, letters.join('')];
    }),
  );
}
