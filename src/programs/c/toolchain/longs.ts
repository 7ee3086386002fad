import { splitLines, type Report } from './diagnostics.ts';
import type { Language, Sources } from './program.ts';
import { COMMENT_OR_LITERAL } from './source-text.ts';

/*
 * On Linux a long has 8 bytes. In WebAssembly it has 4, and the C and C++ libraries were built that way. So in the
 * user's code, and only there, macros make `long` and its helpers mean `long long` and its helpers. Each system header
 * has a wrapper (scripts/c-toolchain.ts) that takes the macros away while the header is read.
 *
 * The libraries' own longs stay short, and process/short-longs.ts checks them. So does C++'s size_t, which templates
 * must see as the type of `size()`.
 */

export const SIZE_ADVICE =
  'The library’s sizes have 4 bytes here, and 8 on most machines. Use long or uint64_t for large numbers.';

const BUILTINS = ['clz', 'ctz', 'ffs', 'parity', 'popcount'];

const IN_BOTH = {
  // Unlike `long long`, this may be said twice, and is one word in `long(x)`.
  long: '__int64',
  LONG_MIN: '(-__LONG_LONG_MAX__ - 1)',
  LONG_MAX: '__LONG_LONG_MAX__',
  ULONG_MAX: '(~0ULL)',
  atol: 'atoll',
  strtol: 'strtoll',
  strtoul: 'strtoull',
  ...Object.fromEntries(
    ['labs', 'ldiv', 'ldiv_t', 'lround', 'lroundf', 'lrint', 'lrintf'].map((name) => [name, `l${name}`]),
  ),
  ...Object.fromEntries(BUILTINS.map((name) => [`__builtin_${name}l`, `__builtin_${name}ll`])),
};

const MACROS: Record<Language, Record<string, string>> = {
  c: {
    ...IN_BOTH,
    size_t: '__wide_size_t',
    ssize_t: '__wide_ssize_t',
    ptrdiff_t: '__wide_ptrdiff_t',
    sizeof: '(__wide_size_t)sizeof',
    SIZE_MAX: '(~0ULL)',
  },
  'c++': { ...IN_BOTH, stol: 'stoll', stoul: 'stoull' },
};

/** The two headers that turn the macros on and off. */
export function longHeaders(language: Language): Record<string, string> {
  const macros = Object.entries({ ...MACROS[language], COLLEX_WIDE: '' });
  const define = ([name, value]: string[]): string =>
    `#pragma push_macro("${name}")\n#undef ${name}\n#define ${name} ${value}\n`;
  return {
    'collex/wide.h': `#include <collex/longs.h>\n${macros.map(define).join('')}`,
    'collex/narrow.h': macros.map(([name]) => `#pragma pop_macro("${name}")\n`).join(''),
  };
}

/** What macros cannot reach: literals, the `long` that is no integer, and a `sizeof` that needs to be `__room`. */
const TOKEN = new RegExp(
  [
    COMMENT_OR_LITERAL.source,
    /\bsizeof(?=\s*\([^()]*\)\s*[*,)])/.source,
    /(?<![\w.])\.?\d(?:[eEpP][+-]|'?\w|\.)*/.source,
    /\b(?:(?:_Complex|complex)\s+)?(?:long\s+double|double\s+long)(?:\s+(?:_Complex|complex))?\b/.source,
  ].join('|'),
  'g',
);
const LONG_INTEGER = /^(?:0x[\da-f']+|0b[01']+|[\d']+)(?:u?l|lu)$/i;
const CONVERSIONS = {
  c: /%%|(%[-+#'\d$*.]*|% [\d.]*(?=l[di]\b))[lzt](?=[diouxXn])/g,
  'c++': /%%|(%[-+#'\d$*.]*|% [\d.]*(?=l[di]\b))l(?=[diouxXn])/g,
};
const IN_ALLOCATION = /\b(?:m|c|re)alloc\s*\((?:[^;()/]|\([^()]*\))*$/;
const PRINTS_AS_IT_IS = /(?:puts\s*\(|<<)\s*$/;

function widenText(text: string, language: Language): string {
  return text.replace(TOKEN, (token, at: number) => {
    const follows = (pattern: RegExp): boolean => pattern.test(text.slice(Math.max(0, at - 200), at));
    if (token === 'sizeof') return follows(IN_ALLOCATION) ? '__room' : token;
    if (token.startsWith('"')) {
      if (follows(PRINTS_AS_IT_IS)) return token;
      // %jd is %lld in as many letters as %ld.
      return token.replace(CONVERSIONS[language], (found, start?: string) => (start ? `${start}j` : found));
    }
    if (!/^[a-z_]/i.test(token)) return LONG_INTEGER.test(token) ? token.replace(/l/i, '$&$&') : token;
    const name = /complex/i.test(token) ? '__long_complex' : '__long_real';
    return token.includes('\n') ? name + token.replace(/.*/g, '') : name.padEnd(token.length);
  });
}

/** The text to compile. Its lines are the user's, and so are its columns up to the first long literal of a line. */
export function widenSources({ language, files }: Sources): Sources {
  const widened = Object.entries(files).map(([name, text]) => [name, widenText(text, language)]);
  return { language, files: Object.fromEntries(widened) };
}

/** A report on the widened text, in the user's columns and names. */
export function asWritten(report: Report, { files }: Sources): Report {
  let { column } = report;
  for (const { 0: token, index } of (splitLines(files[report.file])[report.line - 1] ?? '').matchAll(TOKEN))
    if (LONG_INTEGER.test(token) && index + token.length < column - 1) column--;
  const saysLongLong = Object.values(files).some((text) => /long\s+long|%[\d.]*ll|\dU?LL/i.test(text));
  const message = report.message
    .replaceAll(
      /'(u?)intmax_t( \*)?' \(aka '.*?'\)/g,
      (_, u, star = '') => `'${u && 'unsigned '}long${star}'`,
    )
    .replaceAll('__wide_', '')
    .replaceAll(/'__long_real' \(aka ('.*?')\)/g, '$1');
  return { ...report, column, message: saysLongLong ? message : message.replaceAll('long long', 'long') };
}
