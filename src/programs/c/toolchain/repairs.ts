import { lineAt, splitLines, type Edit, type Place, type Report } from './diagnostics.ts';
import { SIZE_ADVICE } from './linux/macros.ts';
import type { Sources } from './program.ts';
import { bareCode, COMMENT_OR_LITERAL, isInCode } from './source-text.ts';

/*
 * Some code is fine with GCC on Linux and would misbehave here, where the library's sizes have 4 bytes and a call must
 * match its function exactly. Clang's warnings point at that code, and a mended copy is compiled instead.
 */

interface Review {
  /** What the user is told. */
  reports: Report[];
  edits: Edit[];
  /** Lines to read before the source. */
  prelude: string[];
  /** The mended copy may compile where this one did not, or give a better program. */
  isWorthRepeating: boolean;
}

const FORMAT =
  /^format specifies type ('.+?'(?: \(aka '.+?'\))?) but the argument has (?:underlying )?type (.+)$/;
const INTEGER = /'(?:unsigned |signed )?(char|short|int|long|long long)( \*)?'\)?$/;
const SHORT_LONG = /'(?:const )?(?:unsigned )?long'/;
const TOO_LARGE = [
  'constant-conversion',
  'literal-conversion',
  'integer-overflow',
  'shift-overflow',
  'c++11-narrowing',
];
const SAID_TWICE =
  /^redefinition of|cannot be redeclared|^functions that differ only|previously specified type/;
const LONE_LONG = /\b(?:(?:unsigned\s+)?long(?:\s+int)?|(?:std::)?(?:u?int64|size)_t)\b/g;
const ONE_TYPE =
  'Here long and long long are one type, so their two versions must be alike. Keep one, or rename it.';
/** The library takes the address of a size, and uses its lower half. */
const SIZE_POINTER = /'__wide_size_t \*'.* to parameter of type 'size_t \*/;

const MIXED_SIZES =
  'Here the library’s sizes and differences are other types than size_t and long. If this call mixes them, cast one.';

function mixesSizes(report: Report, sources: Sources): boolean {
  const lines = [report, ...report.related].map((place) => bareCode(lineAt(sources, place))).join('\n');
  return (
    /^call to .* is ambiguous|^no matching function/.test(report.message) &&
    /\b(?:size|count|count_if|begin|distance)\s*\(/.test(lines) &&
    isInCode(sources, /\b(?:long|size_t|ptrdiff_t)\b|int64_t|\dU?ll\b/i)
  );
}

/** A conversion to one of the library's sizes, which on Linux changes nothing. */
function shortensSize({ flag = '', message }: Report): boolean {
  return (
    TOO_LARGE.includes(flag) &&
    SHORT_LONG.test(message.replace(/from (?:type )?'.*?'( \(aka '.*?'\))? to/, ''))
  );
}

/** A small negative number, such as npos, fits. What is no constant is checked as the program runs. */
function mayFit({ message }: Report): boolean {
  const [, value] = /(?:value from|evaluates to) (-?\d+)(?![.\deE])/.exec(message) ?? [];
  if (!value) return !/out of range|overflow|shift/.test(message);
  const number = BigInt.asIntN(64, BigInt(value));
  return number < 0n && number >= -(2n ** 31n);
}

/** The declaration that starts on a line, without what tells long from long long. Its strings stay. */
function readOverload({ file, line }: Place, { files }: Sources): string {
  const text = splitLines(files[file])
    .slice(line - 1)
    .join('\n');
  let depth = 0;
  const end = [...bareCode(text).matchAll(/[;{}]/g)].find(
    ([mark]) => (depth += Number(mark === '{') - Number(mark === '}')) === 0,
  );
  return text
    .slice(0, end?.index)
    .replace(new RegExp(`${COMMENT_OR_LITERAL.source}|\\w+|\\s+`, 'g'), (token) => {
      if (token.startsWith('"')) return token.replace(/(%[^a-z%]*)(?:ll|l|j|z)/g, '$1');
      return /^(?:\s|\/[/*]|MPI_|(?:unsigned|long|int|u?int64_t|size_t)$)/.test(token) ? '' : token;
    });
}

/**
 * Of an overload for long and one for long long, which are one type here, the first is left to the library's long.
 * The second then serves both, so they must do the same.
 */
function separateOverloads(report: Report, sources: Sources): Edit[] | 'differ' {
  const places = [report, ...report.related];
  const lines = places.map((place) => bareCode(lineAt(sources, place)));
  const lone = lines.findIndex((line) => line.search(LONE_LONG) >= 0 && !/long\s+long/.test(line));
  const twin = lines.findIndex((line) => /long\s+long/.test(line));
  if (lone < 0 || twin < 0) return [];
  if (readOverload(places[lone], sources) !== readOverload(places[twin], sources)) return 'differ';
  const { file, line } = places[lone];
  return [...lines[lone].matchAll(LONE_LONG)].map(({ 0: found, index }) => {
    const text = /^(?:std::)?(?:u|size)/.test(found) ? '__short_size_t' : '__short_ssize_t';
    return { file, line, column: index + 1, length: found.length, text };
  });
}

/** Clang takes %ld for the library's long, and the user's for a long long. */
function reviewFormat(report: Report, review: Review): void {
  const [wanted, given] =
    FORMAT.exec(report.message)
      ?.slice(1)
      .map((type) => INTEGER.exec(type)) ?? [];
  const wantsLong = wanted && given && wanted[2] === given[2] && wanted[1].startsWith('long');
  if (wantsLong && given[1].startsWith('long')) return;
  review.reports.push(report);
  // A format that has notes stands in a macro or a template, and may serve other types too.
  if (!wantsLong || given[1] !== 'int' || !report.fix || report.related.length > 0) return;
  // So %ld prints an int without its sign, as on Linux, and scanf does not write over the next variable.
  review.edits.push(given[2] ? report.fix : { ...report.fix, text: report.fix.text.replace(/[di]$/, 'u') });
}

/** The linker drops a static function even if it is marked as used, but not a variable that points to it. */
function keepFunction({ file, line, column, message }: Report, sources: Sources): Edit[] {
  const name = /function '(\w+)'/.exec(message)?.[1];
  const lines = splitLines(bareCode(sources.files[file]));
  if (!name || !lines[line - 1].startsWith(name, column - 1)) return [];
  for (let index = line - 1, from = column; index < lines.length; index++, from = 0) {
    const brace = lines[index].indexOf('{', from);
    if (brace < 0) continue;
    const keeper = `static void *__kept __attribute__((used, retain)) = (void *)${name};`;
    return [
      { file, line, column, length: 0, text: '__attribute__((used)) ' },
      { file, line: index + 1, column: brace + 2, length: 0, text: keeper },
    ];
  }
  return [];
}

/** `findHeader` names the standard header that declares a function. Without `mayMend`, the review is the last. */
export function reviewReports(
  reports: Report[],
  sources: Sources,
  findHeader: (name: string) => string | undefined,
  mayMend: boolean,
): Review {
  const review: Review = { reports: [], edits: [], prelude: [], isWorthRepeating: false };
  let mendsError = false;
  for (const report of reports) {
    const { flag, missing } = report;
    if (shortensSize(report)) {
      const message = `This number does not fit in the library’s size_t. ${SIZE_ADVICE}`;
      if (!mayFit(report)) review.reports.push({ ...report, severity: 'error', message });
    } else if (mixesSizes(report, sources))
      review.reports.push({ ...report, message: `${report.message}. ${MIXED_SIZES}` });
    else if (flag === 'format') reviewFormat(report, review);
    else if (flag === 'unused-function' || flag === 'unneeded-internal-declaration') {
      // Without a main, a static function that nothing calls may be the one to run.
      if (!isInCode(sources, /\bmain\s*\(/)) review.edits.push(...keepFunction(report, sources));
    } else if (!SIZE_POINTER.test(report.message)) review.reports.push(report);

    if (SAID_TWICE.test(report.message)) {
      const edits = separateOverloads(report, sources);
      if (edits === 'differ')
        review.reports.splice(-1, 1, { ...report, message: `${report.message}. ${ONE_TYPE}` });
      else {
        review.edits.push(...edits);
        mendsError ||= edits.length > 0;
      }
    }

    if (flag === 'implicit-function-declaration' && missing) {
      const header = findHeader(missing);
      if (isInCode(sources, new RegExp(`\\bvoid\\s+${missing}\\s*\\(`)))
        review.prelude.push(`void ${missing}();`);
      else if (header && !isInCode(sources, new RegExp(`\\bint\\s+${missing}\\s*\\(`)))
        review.prelude.push(`#include <${header}>`);
    }
  }
  const compiles = !reports.some(({ severity }) => severity === 'error');
  review.isWorthRepeating =
    mayMend && (review.prelude.length > 0 || mendsError || (compiles && review.edits.length > 0));
  return review;
}

/** No edit adds or removes a line. */
export function applyEdits({ language, files }: Sources, edits: Edit[]): Sources {
  const distinct = new Map(edits.map((edit) => [`${edit.file}:${edit.line}:${edit.column}`, edit]));
  const edited = { ...files };
  for (const { file, line, column, length, text } of [...distinct.values()].sort(
    (a, b) => b.column - a.column,
  )) {
    const lines = splitLines(edited[file]);
    lines[line - 1] =
      lines[line - 1].slice(0, column - 1) + text + lines[line - 1].slice(column - 1 + length);
    edited[file] = lines.join('\n');
  }
  return { language, files: edited };
}
