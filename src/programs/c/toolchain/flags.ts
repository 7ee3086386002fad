import { MOST_MEMORY_BYTES, STACK_TOP } from './layout.ts';
import type { Language } from './program.ts';

export const SOURCE_FOLDER = 'src/';
export const LIBRARY_FOLDER = 'library/';
const LIB = '/usr/lib/wasm32-wasip1';

/** What GCC 12 lets pass, at most with a warning. */
const TOLERATED = {
  c: [
    'implicit-function-declaration',
    'implicit-int',
    'int-conversion',
    'incompatible-pointer-types',
    'incompatible-function-pointer-types',
    'return-mismatch',
  ],
  'c++': ['c++11-narrowing', 'register', 'reserved-user-defined-literal'],
};

/** The limits of a long double on x86-64, to which linux/ir.ts rounds. */
const LONG_DOUBLE = {
  MANT_DIG: 64,
  DIG: 18,
  DECIMAL_DIG: 21,
  EPSILON: '0x1p-63L',
  MAX: '0x1.fffffffffffffffep16383L',
};

/** process/short-longs.ts answers these checks. */
const CHECKS = [
  'signed-integer-overflow',
  'unsigned-integer-overflow',
  'shift',
  'unsigned-shift-base',
  'implicit-integer-conversion',
  'float-cast-overflow',
  'integer-divide-by-zero',
];

const DIALECT = {
  c: ['-std=gnu17', '-Wno-deprecated-non-prototype'],
  // The library cannot unwind. A `try` still compiles, and only a `throw` that happens is a fault.
  'c++': ['-std=gnu++17', '-fignore-exceptions', '-fno-strict-return', '-Wno-vla-cxx-extension'],
};

export const compileFlags = (language: Language): string[] => [
  // Unoptimized code compiles soonest, and keeps every line, bad access and endless loop as it was written.
  '-O0',
  `-isystem/${LIBRARY_FOLDER}`,
  `-isystem/usr/wrappers/${language}`,
  ...['PROCESS_CLOCKS', 'SIGNAL', 'MMAN', 'GETPID'].map((feature) => `-D_WASI_EMULATED_${feature}`),
  ...Object.entries(LONG_DOUBLE).flatMap(([name, value]) => [
    `-U__LDBL_${name}__`,
    `-D__LDBL_${name}__=${value}`,
  ]),
  // So that linux/ir.ts sees each operation.
  '-ffp-contract=off',
  // For linux/macros.ts, whose `long` is __int64.
  '-fms-extensions',
  '-Wno-duplicate-decl-specifier',
  `-x${language}`,
  ...DIALECT[language],
  ...TOLERATED[language].map((warning) => `-Wno-error=${warning}`),
  `-I/${SOURCE_FOLDER}`,
  `-fmacro-prefix-map=/${SOURCE_FOLDER}=`,
  '-gdwarf-4',
  // Otherwise a function that calls no other could make a large array without moving the stack pointer.
  '-Xclang=-disable-red-zone',
  '-fvisibility=default',
  '-fvisibility-inlines-hidden',
  `-fsanitize=${CHECKS.join(',')}`,
  '-fsanitize-ignorelist=/usr/unchecked.txt',
  '-fdiagnostics-parseable-fixits',
  '-Wunused-function',
];

export const CHECK_HANDLERS = [
  'add_overflow',
  'sub_overflow',
  'mul_overflow',
  'negate_overflow',
  'divrem_overflow',
  'shift_out_of_bounds',
  'implicit_conversion',
  'float_cast_overflow',
] as const;

/** std::istream's `>>` for a float, a double and a long double. */
const READ_REALS = [...'fde'].map((type) => `_ZNSt3__213basic_istreamIcNS_11char_traitsIcEEErsER${type}`);

export const linkFlags = (language: Language): string[] => [
  `${LIB}/crt1-reactor.o`,
  '/usr/runtime.o',
  `-L${LIB}`,
  ...(language === 'c++' ? ['-lc++', '-lc++abi'] : []),
  '-lc-printscan-long-double',
  ...['process-clocks', 'signal', 'mman'].map((feature) => `-lwasi-emulated-${feature}`),
  '-lc',
  '/usr/lib/wasm32-unknown-wasip1/libclang_rt.builtins.a',
  ...READ_REALS.map((name) => `--wrap=${name}`),
  // runtime.c has no wrapper for pthread_create, so its use is an error. libc's would fail in silence.
  '--wrap=pthread_create',
  '--no-entry',
  '--export-dynamic',
  '--export=exit',
  '--export=__heap_base',
  '--export-table',
  '--stack-first',
  `-zstack-size=${STACK_TOP}`,
  `--max-memory=${MOST_MEMORY_BYTES}`,
];
