import { splitLines, type Report } from './diagnostics.ts';
import { widenFormats } from './formats.ts';
import type { Language, Sources } from './program.ts';
import { checkConstants } from './short-sizes.ts';
import { COMMENT_OR_LITERAL, isInCode } from './source-text.ts';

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
  CLOCKS_PER_SEC: '1000000LL',
  ...Object.fromEntries(
    ['int_fast16_t', 'int_fast32_t', 'uint_fast16_t', 'uint_fast32_t'].map((name) => [
      name,
      name.replace(/\d+/, '64'),
    ]),
  ),
  atol: 'atoll',
  ffsl: 'ffsll',
  strtol: 'strtoll',
  strtoul: 'strtoull',
  ...Object.fromEntries(
    ['labs', 'ldiv', 'ldiv_t', 'lround', 'lroundf', 'lroundl', 'lrint', 'lrintf', 'lrintl'].map((name) => [
      name,
      `l${name}`,
    ]),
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
    SSIZE_MAX: '__LONG_LONG_MAX__',
    PTRDIFF_MAX: '__LONG_LONG_MAX__',
  },
  'c++': { ...IN_BOTH, stol: 'stoll', stoul: 'stoull', to_ulong: 'to_ullong' },
};

/** The library's functions whose results are cast to 8 bytes, so that arithmetic on them has 8 too. */
const RANDOM = { random: 'long', lrand48: 'long', mrand48: 'long' };
const RESULTS: Record<Language, Record<string, string>> = {
  c: { ...RANDOM, ftell: 'long', strlen: 'size_t', strnlen: 'size_t', strspn: 'size_t', strcspn: 'size_t' },
  'c++': RANDOM,
};

/** A name that follows a type, a dot or a colon is the user's own. */
const isOwnName = (sources: Sources, name: string): boolean =>
  isInCode(
    sources,
    new RegExp(`(?:\\b(?!return|else)\\w+[ \\t]+|^\\w[\\w \\t]*[*&][ \\t*]*|\\.|->|::)${name}\\b`, 'm'),
  );

/** The two headers that turn the macros on and off. */
export function longHeaders(sources: Sources): Record<string, string> {
  const macros = [
    ...Object.entries({ ...MACROS[sources.language], COLLEX_WIDE: '' }).map(([name, value]) => [
      name,
      ` ${value}`,
    ]),
    ...Object.entries(RESULTS[sources.language])
      .filter(([name]) => !isOwnName(sources, name))
      .map(([name, type]) => [name, `(...) ((${type})${name}(__VA_ARGS__))`]),
  ];
  const define = ([name, rest]: string[]): string =>
    `#pragma push_macro("${name}")\n#undef ${name}\n#define ${name}${rest}\n`;
  return {
    'collex/wide.h': `#include <collex/longs.h>\n#include <collex/formats.h>\n${macros.map(define).join('')}`,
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
const IN_ALLOCATION = /\b(?:m|c|re)alloc\s*\((?:[^;()/]|\([^()]*\))*$/;

function widenText(text: string): string {
  return text.replace(TOKEN, (token, at: number) => {
    if (token === 'sizeof')
      return IN_ALLOCATION.test(text.slice(Math.max(0, at - 200), at)) ? '__room' : token;
    if (/^R?"/.test(token)) return token;
    if (!/^[a-z_]/i.test(token)) return LONG_INTEGER.test(token) ? token.replace(/l/i, '$&$&') : token;
    const name = /complex/i.test(token) ? '__long_complex' : '__long_real';
    return token.includes('\n') ? name + token.replace(/.*/g, '') : name.padEnd(token.length);
  });
}

/** The text to compile. Its lines are the user's, and so are its columns up to the first long literal of a line. */
export function widenSources({ language, files }: Sources): Sources {
  const widened = Object.entries(widenFormats(files, language)).map(([name, text]) => [
    name,
    widenText(language === 'c++' ? checkConstants(text) : text),
  ]);
  return { language, files: Object.fromEntries(widened) };
}

/** The user's words for what the widened text says otherwise, which a macro such as assert may quote. */
export function findSpellings({ files }: Sources): Map<string, string> {
  const tokens = new Set(Object.values(files).flatMap((text) => text.match(TOKEN) ?? []));
  const pairs = [...tokens].map((token): [string, string] => [widenText(token).trim(), token]);
  return new Map(pairs.filter(([widened]) => !tokens.has(widened)));
}

/** A macro may have quoted the name that stands for long double, which has as many letters. */
export function respellLongDouble(module: Uint8Array): Uint8Array {
  const [compiled, written] = ['__long_real', 'long double'].map((name) => new TextEncoder().encode(name));
  for (let at = module.indexOf(compiled[0]); at >= 0; at = module.indexOf(compiled[0], at + 1))
    if (compiled.every((byte, offset) => module[at + offset] === byte)) module.set(written, at);
  return module;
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
    .replaceAll(/__wide_|__fitted_|__(?=(?:size|ptrdiff)_t')/g, '')
    .replaceAll(/'__long_real' \(aka ('.*?')\)/g, '$1');
  return { ...report, column, message: saysLongLong ? message : message.replaceAll('long long', 'long') };
}
