import type { Language, Sources } from '../program.ts';
import { isInCode } from '../source-text.ts';
import { LETTER_TESTS } from './ir.ts';

/*
 * On Linux a long and a size_t have 8 bytes. In WebAssembly they have 4, and the C and C++ libraries were built that way.
 * So in the user's code, and only there, macros make them and their helpers mean `long long` and its helpers. Each
 * system header has a wrapper (scripts/c-toolchain.ts) that takes the macros away while the header is read.
 *
 * widening.ts rewrites what macros cannot reach, and ir.ts what only the compiled code shows. The libraries' own longs
 * stay short, and process/short-longs.ts stops a program whose numbers do not fit in them.
 */

export const SIZE_ADVICE =
  'The library’s sizes have 4 bytes here, and 8 on most machines. Use long or uint64_t for large numbers.';

const BUILTINS = ['clz', 'ctz', 'ffs', 'parity', 'popcount'];

/** The names that a macro of the user's may quote. */
export const WIDE_NAMES = {
  // Unlike `long long`, this may be said twice, and is one word in `long(x)`.
  long: '__int64',
  size_t: '__wide_size_t',
  ssize_t: '__wide_ssize_t',
  ptrdiff_t: '__wide_ptrdiff_t',
  sizeof: '(__wide_size_t)sizeof',
};

const IN_BOTH = {
  ...WIDE_NAMES,
  __builtin_offsetof: '(__wide_size_t)__builtin_offsetof',
  ...Object.fromEntries(
    ['LONG', 'SSIZE', 'PTRDIFF', 'INTPTR'].map((name) => [`${name}_MAX`, '__LONG_LONG_MAX__']),
  ),
  LONG_MIN: '(-__LONG_LONG_MAX__ - 1)',
  ULONG_MAX: '(~0ULL)',
  SIZE_MAX: '(~0ULL)',
  UINTPTR_MAX: '(~0ULL)',
  CLOCKS_PER_SEC: '1000000LL',
  ...Object.fromEntries(
    ['int_fast16_t', 'int_fast32_t', 'uint_fast16_t', 'uint_fast32_t'].map((name) => [
      name,
      name.replace(/\d+/, '64'),
    ]),
  ),
  ...Object.fromEntries(
    ['PRI', 'SCN'].flatMap((family) =>
      [...'diuxo'].flatMap((letter) =>
        [16, 32].map((bits) => [`${family}${letter}FAST${bits}`, `"l${letter}"`]),
      ),
    ),
  ),
  intptr_t: '__wide_ssize_t',
  uintptr_t: '__wide_size_t',
  u_long: '__wide_size_t',
  BUFSIZ: '8192',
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
  // The header's own macros would hide these calls from ir.ts.
  c: { ...IN_BOTH, ...Object.fromEntries(LETTER_TESTS.map((name) => [name, name])) },
  'c++': { ...IN_BOTH, stol: 'stoll', stoul: 'stoull', to_ulong: 'to_ullong' },
};

/** The library's functions whose results get 8 bytes, so that arithmetic on them has 8 too. */
const RESULTS = {
  long: ['random', 'lrand48', 'mrand48', 'ftell'],
  size_t: ['strlen', 'strnlen', 'strspn', 'strcspn', 'fread', 'fwrite'],
};

/** A name that follows a type, a dot or a scope is the user's own, or has `std::` where a cast cannot stand. */
const isOwnName = (sources: Sources, name: string): boolean =>
  isInCode(
    sources,
    new RegExp(`(?:\\b(?!return|else)\\w+[ \\t]+|^\\w[\\w \\t]*[*&][ \\t*]*|\\.|->|::)${name}\\b`, 'm'),
  );

/** The two headers that turn the macros on and off. */
export function macroHeaders(sources: Sources): Record<string, string> {
  const macros = [
    ...Object.entries({ ...MACROS[sources.language], COLLEX_WIDE: '' }).map(([name, value]) => [
      name,
      ` ${value}`,
    ]),
    ['__builtin_va_arg', '(list, ...) __builtin_va_arg(__next_argument(list, __VA_ARGS__), __VA_ARGS__)'],
    // A program may have its own typedef of this, which then repeats the one in collex/longs.h.
    ...(isInCode(sources, /\bdefine\s+ulong\b/) ? [] : [['ulong', ' __wide_ulong']]),
    // Only the lower half of a seed counts.
    ...(isOwnName(sources, 'srand48') ? [] : [['srand48', '(seed) srand48((int)(seed))']]),
    ...Object.entries(RESULTS).flatMap(([type, names]) =>
      names
        .filter((name) => !isOwnName(sources, name))
        .map((name) => [name, `(...) ((${type})${name}(__VA_ARGS__))`]),
    ),
  ];
  const define = ([name, rest]: string[]): string =>
    `#pragma push_macro("${name}")\n#undef ${name}\n#define ${name}${rest}\n`;
  return {
    'collex/wide.h': `#include <collex/longs.h>\n${macros.map(define).join('')}`,
    'collex/narrow.h': macros.map(([name]) => `#pragma pop_macro("${name}")\n`).join(''),
  };
}
