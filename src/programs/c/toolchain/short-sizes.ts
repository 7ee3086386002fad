import { lineAt, type Report } from './diagnostics.ts';
import type { Sources } from './program.ts';
import { bareCode } from './source-text.ts';

/* C++'s size_t has 4 bytes (longs.ts). These find where that matters, and clang's checks of arithmetic do not see it. */

const DECLARATION =
  /^[ \t]*((?:(?:static|inline|const|constexpr|unsigned)\s+)*)(?:std::)?(?:size_t|long|u?int64_t|double|auto)\b[\w\s]*=[^;{}#]*;(?=[ \t]*\r?$)/gm;
const INITIAL_VALUE = /(?:^|,)[\w\s:]*=(?!=)([^]+?)(?=,\s*\w+\s*=|;$)/g;
const MAY_OVERFLOW = /[*+]|<<|\b[A-Z]/;
const CHECK = '__check_constant';

/** What the innermost braces around a place belong to. */
function findScope(code: string, at: number): 'file' | 'class' | 'function' {
  for (let depth = 0, index = at; index >= 0; index--) {
    depth += Number(code[index] === '}') - Number(code[index] === '{');
    if (depth >= 0) continue;
    const head = code.slice(Math.max(0, index - 200), index);
    if (/\b(?:namespace|extern)\b[\w\s:]*$/.test(head)) return 'file';
    return /\b(?:class|struct|union)\b[^;{}()]*$/.test(head) ? 'class' : 'function';
  }
  return 'file';
}

/** Clang folds a constant without a check, so it is computed again as the program runs, at the end of its line. */
export function checkConstants(text: string): string {
  const code = bareCode(text);
  let [checked, copied] = ['', 0];
  for (const { 0: declaration, 1: words, index } of code.matchAll(DECLARATION)) {
    const end = index + declaration.length;
    const values = [...declaration.matchAll(INITIAL_VALUE)].filter(([, value]) => MAY_OVERFLOW.test(value));
    const isStatement = /(?:^|[;{}:]|#.*)\s*$/.test(code.slice(Math.max(0, index - 2000), index));
    if (values.length === 0 || !isStatement || /["']\D|\\/.test(text.slice(index, end))) continue;
    const scope = findScope(code, index);
    if (scope !== 'file' && !(scope === 'class' ? /static/ : /static|const/).test(words)) continue;
    const macro = scope === 'function' ? CHECK : `${CHECK}_at_start`;
    checked += text.slice(copied, end);
    checked += values.map(([, value]) => `${macro}(${value.replace(/\s+/g, ' ')});`).join('');
    copied = end;
  }
  return checked + text.slice(copied);
}

/** Without those that the second copy of a constant repeats. */
export function dropEchoes(reports: Report[], checked: Sources): Report[] {
  const own = reports.filter(
    (report) =>
      !lineAt(checked, report)
        .slice(0, report.column + CHECK.length)
        .includes(CHECK),
  );
  const fails = (some: Report[]): boolean => some.some(({ severity }) => severity === 'error');
  return fails(reports) && !fails(own) ? reports : own;
}

/** Whether a `void *` may point at a size: one is in an array, a container or a struct, or its address is taken. */
export function sharesSizes({ language, files }: Sources): boolean {
  if (language !== 'c++') return false;
  const code = Object.values(files).map(bareCode).join('\n');
  const isStored =
    /(?<!_cast\s*)<\s*(?:const\s+)?[\w:]*\bsize_t(?:ype)?\b|\b(?:typedef|using|define|new)\b.*\bsize_t(?:ype)?\b/;
  if (isStored.test(code)) return true;
  const declarations =
    /\bsize_t(?:ype)?\b(?!\s*[)>(])((?:[^;(){}]|\([^()]*\))*)|\bauto\b([^;\n]*\b(?:size|length|sizeof)\b)/g;
  return [...code.matchAll(declarations)].some(({ 1: sizes, 2: deduced, index }) => {
    const list = (sizes ?? deduced).replace(/\([^()]*\)/g, '()').replace(/=[^,]*/g, '');
    // In a list of parameters, the next type ends the sizes.
    const names = list.split(/,\s*(?=[\w:]+[\s*&<]+\w)/)[0];
    if (/[*&[]/.test(names)) return true;
    const isMember =
      findScope(code, index) === 'class' && !/[(,][\w\s:]*$/.test(code.slice(Math.max(0, index - 40), index));
    if (isMember && !names.includes('(')) return true;
    return (names.match(/\w+/g) ?? []).some((name) =>
      new RegExp(`(?<!&)&[\\s(]*${name}\\b|&\\s*\\w+\\s*=\\s*${name}\\b`).test(code),
    );
  });
}
