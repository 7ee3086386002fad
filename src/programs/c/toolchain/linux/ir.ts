import { ARGUMENT } from '../layout.ts';
import type { Language } from '../program.ts';
import { findClosing } from '../source-text.ts';

/* Rewrites the LLVM IR that clang writes for the user's code, where WebAssembly would behave unlike x86-64. */

export const LETTER_TESTS = 'upper lower alpha digit xdigit space print graph blank cntrl punct alnum'
  .split(' ')
  .map((kind) => `is${kind}`);

/** runtime.c has a `__linux_` function for each. The library's own calls of them stay as they are. */
const REPLACED = new RegExp(
  `"[^"\\n]*"|@(v?(?:f|s|sn|d|as|w|fw|sw)?printf|v?[fs]?w?scanf|getopt|${LETTER_TESTS.join('|')})(?![\\w.$])`,
  'g',
);

/** The library's other functions with a `...`, which read it in WebAssembly's way. */
const NATIVE = /^@(?:open|openat|fcntl|ioctl|strfmon|llvm\..*|_ZNSt.*)$/;
const KINDS: Partial<Record<string, number>> = {
  i64: ARGUMENT.long,
  double: ARGUMENT.double,
  fp128: ARGUMENT.longDouble,
};

/**
 * On x86-64 an argument for a `...` has 8 bytes, whatever its type, so that reading it as another integer spoils no
 * later one. Here it gets them too, after 8 that tell its kind. `va_arg` in collex/longs.h and process/formats.ts read them.
 */
function tagArguments(call: string): string {
  const bare = call.replace(/"[^"]*"/g, (name) => '_'.repeat(name.length));
  const found = /\(([^()]*)\.\.\.\) ([@%][^(]+)\(/.exec(bare);
  if (!found || NATIVE.test(found[2])) return call;
  const start = found.index + found[0].length;
  const end = (findClosing(bare, start - 1, Infinity) ?? start) - 1;
  const given: string[] = [];
  for (let at = start, from = start, depth = 0; at < end; at++) {
    depth += Number('([{<'.includes(bare[at])) - Number(')]}>'.includes(bare[at]));
    if (at + 1 < end && (depth > 0 || bare[at + 1] !== ',')) continue;
    given.push(call.slice(from, at + 1));
    from = at + 3;
  }
  const named = found[1].split(',').length - 1;
  const tagged = given.slice(named).map((argument) => {
    const kind = KINDS[argument.split(' ', 1)[0]];
    return kind ? `i64 ${kind}, ${argument}` : `i64 ${ARGUMENT.int}, ${argument}, i32 0`;
  });
  const all = [...given.slice(0, named), ...tagged, `i64 ${ARGUMENT.end}`];
  return call.slice(0, start) + all.join(', ') + call.slice(end);
}

/** A real number that is out of range, or no number, becomes the least integer. WebAssembly takes the nearest one, or 0. */
function convertReals(code: string): string {
  return code.replace(
    /^ {2}%(\S+) = fpto([su])i (float|double) (\S+) to i(8|16|32|64)\b(.*)/gm,
    (_, result: string, sign: string, from: string, value: string, to: string, place: string) => {
      // The processor converts only to signed integers, of 32 or 64 bits.
      const bits = Number(to) < 32 || (to === '32' && sign === 's') ? 32 : 64;
      const [real, integer, own] = [`${from} ${value}`, `i${bits}`, `%x86.${result}`];
      const steps = [
        `${own}.near = call ${integer} @llvm.fptosi.sat(${real})`,
        `${own}.fits = fcmp olt ${real}, ${2n ** BigInt(bits - 1)}.0`,
        `${own} = select i1 ${own}.fits, ${integer} ${own}.near, ${integer} ${-(2n ** BigInt(bits - 1))}`,
        ...(to === '64' && sign === 'u'
          ? [
              `${own}.high = fcmp oge ${real}, ${2n ** 63n}.0`,
              `${own}.over = fcmp oge ${real}, ${2n ** 64n}.0`,
              `${own}.exact = call i64 @llvm.fptoui.sat(${real})`,
              `${own}.large = select i1 ${own}.over, i64 0, i64 ${own}.exact`,
              `%${result} = select i1 ${own}.high, i64 ${own}.large, i64 ${own}`,
            ]
          : [`%${result} = ${Number(to) < bits ? 'trunc' : 'bitcast'} ${integer} ${own} to i${to}`]),
      ];
      return steps.map((step) => `  ${step}${place}`).join('\n');
    },
  );
}

/** A long double has 113 significant bits here, and 64 on x86-64. */
const SPARE_BITS = 49n;

function roundLongDoubles(code: string): string {
  if (!code.includes('fp128')) return code;
  const rounded = code
    .replace(/"[^"\n]*"|\b0xL(\w{16})(\w{16})/g, (text, low?: string, high?: string) => {
      if (!low) return text;
      const bits = BigInt(`0x${high}${low}`);
      const kept = (bits + (1n << (SPARE_BITS - 1n)) - 1n + ((bits >> SPARE_BITS) & 1n)) >> SPARE_BITS;
      const digits = (kept << SPARE_BITS).toString(16).padStart(32, '0');
      return `0xL${digits.slice(16)}${digits.slice(0, 16)}`;
    })
    .replace(
      /^ {2}%(\S+) = ((?:fadd|fsub|fmul|fdiv|call) (?:noundef )?fp128 .*)/gm,
      '  %fine.$1 = $2\n  %$1 = call fp128 @__linux_round(fp128 %fine.$1)',
    );
  return `${rounded}\ndeclare fp128 @__linux_round(fp128)\n`;
}

/** The user's local variables that are longs of the library's, by their entries in the debug information. */
function findShortVariables(metadata: string): Map<string, 'sext' | 'zext'> {
  const aliases = new Map<string, string>();
  const extensions = new Map<string, 'sext' | 'zext'>();
  const ownFiles = new Set<string>();
  const variables: string[][] = [];
  const entries = /^(!\d+) = !DI(File|BasicType|DerivedType|LocalVariable)\((.*)/gm;
  for (const [, id, kind, fields] of metadata.matchAll(entries)) {
    const read = (name: string): string => new RegExp(`\\b${name}: (!\\d+)`).exec(fields)?.[1] ?? '';
    if (kind === 'LocalVariable') variables.push([id, read('file'), read('type')]);
    else if (kind === 'File' && !/^filename: "\/?usr\//.test(fields)) ownFiles.add(id);
    else if (/^tag: DW_TAG_(?:typedef|const_type)/.test(fields)) aliases.set(id, read('baseType'));
    else if (fields.startsWith('name: "long"')) extensions.set(id, 'sext');
    else if (fields.startsWith('name: "unsigned long"')) extensions.set(id, 'zext');
  }
  const resolve = (type: string): string => (aliases.has(type) ? resolve(aliases.get(type) ?? '') : type);
  return new Map(
    variables.flatMap(([id, file, type]) => {
      const extension = ownFiles.has(file) && extensions.get(resolve(type));
      return extension ? [[id, extension]] : [];
    }),
  );
}

/** `auto n = end - begin` has 4 bytes. It is kept in 8, for whoever gets its address as a `void *`. */
function widenVariables(code: string, metadata: string): string {
  const shorts = findShortVariables(metadata);
  let count = 0;
  return code.replace(/^define [^]*?^}/gm, (body) => {
    const slots = new Map(
      [...body.matchAll(/#dbg_declare\(ptr (%\S+), (!\d+)/g)]
        .filter(([, slot, id]) => shorts.has(id) && body.includes(`${slot} = alloca i32,`))
        .map(([, slot, id]) => [slot, shorts.get(id)]),
    );
    if (slots.size === 0) return body;
    return body
      .replace(/(%\S+) = alloca i32, align 4/g, (line, slot: string) =>
        slots.has(slot) ? `${slot} = alloca i64, align 8` : line,
      )
      .replace(/store (i32 \S+), ptr (%\S+),/g, (line, value: string, slot: string) =>
        slots.has(slot)
          ? `%wide.${++count} = ${slots.get(slot)} ${value} to i64\n  store i64 %wide.${count}, ptr ${slot},`
          : line,
      );
  });
}

/** `respell` may shorten each string. */
export function matchLinux(ir: string, language: Language, respell: (text: string) => string): string {
  const split = ir.indexOf('\n!llvm.');
  const metadata = ir.slice(split);
  const code = ir
    .slice(0, split)
    .replace(/\] c"([^"]*)"/g, (_, text: string) => {
      const written = respell(text);
      return `] c"${written}${'\\00'.repeat(text.length - written.length)}"`;
    })
    .replace(REPLACED, (text, name?: string) =>
      // G++ has its own isdigit, which gives 1.
      name && !(name === 'isdigit' && language === 'c++') ? `@__linux_${name}` : text,
    )
    .replace(/^ {2}(?:%\S+ = )?call .*\.\.\.\) .*/gm, tagArguments);
  return roundLongDoubles(convertReals(widenVariables(code, metadata))) + metadata;
}
