import { COLLECTIVE_NAMES, type CollectiveName } from '../collectives/collective.ts';

/* Tells what a pasted text or a dropped file is, from its looks alone. */

export const LANGUAGES = { javascript: 'JavaScript', c: 'C', 'c++': 'C++' } as const;
export type Language = keyof typeof LANGUAGES;
const OTHER_LANGUAGES = ['Python', 'Fortran'] as const;
export type OtherLanguage = (typeof OTHER_LANGUAGES)[number];

const COMMENT_OR_STRING = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"/g;
const MAIN = /^[ \t]*(?:(?:int|void|auto)[ \t]+)?main[ \t]*\([^()]*\)\s*(?:\{|->|try\b)|\bint\s+main\s*\(/m;
const TAKES_COMMUNICATOR = /\b(\w{1,80})\s*\([^(){};]{0,400}\bMPI_Comm\b[^(){};]{0,80}\)\s*\{/g;
const GENERATOR = /\bfunction\s*\*/;
const INCLUDE = /^[ \t]*#[ \t]*include\b/m;
const CPP =
  /^[ \t]*#[ \t]*include[ \t]*<(?:\w+|bits\/stdc\+\+\.h)>|\bstd::|\busing\s+namespace\b|\btemplate\s*<|\b(?:static|reinterpret)_cast\s*<|^[ \t]*class\s+\w+\s*[{:]|=\s*new\s+\w+\s*[[(]/m;
const PYTHON =
  /^[ \t]*(?:from[ \t]+[\w.]+[ \t]+import\b|import[ \t]+[\w.]+(?:[ \t]+as[ \t]+\w+)?[ \t]*$|def[ \t]+\w+\(.*\).*:[ \t]*$)/m;
const FORTRAN =
  /^[ \t]*(?:use[ \t]+mpi|include[ \t]+['"]mpif\.h|implicit[ \t]+none|call[ \t]+mpi_\w+|end[ \t]+(?:program|subroutine))/im;

const EXTENSIONS: [RegExp, Language | OtherLanguage][] = [
  [/\.(cc|cpp|cxx|c\+\+|hpp|hh|hxx)$/i, 'c++'],
  [/\.C$/, 'c++'],
  [/\.[ch]$/, 'c'],
  [/\.(m?js|ts)$/i, 'javascript'],
  [/\.py$/i, 'Python'],
  [/\.(f|for|f77|f90|f95|f03|f08)$/i, 'Fortran'],
];

const bareCode = (text: string): string => text.replace(COMMENT_OR_STRING, ' ');

export function isOtherLanguage(language: Language | OtherLanguage | undefined): language is OtherLanguage {
  return OTHER_LANGUAGES.some((other) => other === language);
}

export function otherLanguageText(language: OtherLanguage): string {
  return `That looks like ${language}, which does not run here. Programs in C, C++ and JavaScript do.`;
}

/** Whether C or C++ text is a whole program. */
export function hasMain(text: string): boolean {
  return MAIN.test(bareCode(text));
}

function functionsOnCommunicators(code: string): string[] {
  return [...code.matchAll(TAKES_COMMUNICATOR)].map(([, name]) => name.toLowerCase());
}

/** Undefined for a few lines that could stand in any program. */
export function recognizeText(text: string): Language | OtherLanguage | undefined {
  const code = bareCode(text);
  if (GENERATOR.test(code)) return 'javascript';
  if (FORTRAN.test(code)) return 'Fortran';
  if (INCLUDE.test(code) || MAIN.test(code) || functionsOnCommunicators(code).length > 0)
    return CPP.test(code) ? 'c++' : 'c';
  return PYTHON.test(code) ? 'Python' : undefined;
}

export function recognizeFileName(name: string): Language | OtherLanguage | undefined {
  return EXTENSIONS.find(([pattern]) => pattern.test(name))?.[1];
}

/** The collective that the last function of a C algorithm is named after, as `tree_bcast` is. */
export function findNamedCollective(text: string): CollectiveName | undefined {
  const letters = (name: string): string => name.replaceAll(/[^a-z]/g, '').replace('broadcast', 'bcast');
  const longestFirst = COLLECTIVE_NAMES.toSorted((a, b) => b.length - a.length);
  return functionsOnCommunicators(bareCode(text))
    .map((name) => longestFirst.find((collective) => letters(name).includes(letters(collective))))
    .findLast((collective) => collective !== undefined);
}
