import { OWN_SOURCE, type Site } from '../../engine/index.ts';
import type { ProgramSource } from '../../programs/custom-program.ts';

/** Stands for a program's `source`, among the names of its further `files`. */
export const MAIN_FILE = '';

export function fileText({ source = '', files }: ProgramSource, file: string): string {
  return file === MAIN_FILE ? source : (files?.[file] ?? '');
}

/** The user's file that a site is in, if it is in one. */
export function siteFile({ path }: Pick<Site, 'path'>): string | undefined {
  if (path === OWN_SOURCE) return MAIN_FILE;
  return path.startsWith(`${OWN_SOURCE}/`) ? path.slice(OWN_SOURCE.length + 1) : undefined;
}

const MOST_STATEMENT_LINES = 6;

/** The code of a line, with as many of the next as close its brackets. */
export function statementAt(program: ProgramSource, site: Site): string {
  const lines = fileText(program, siteFile(site) ?? MAIN_FILE).split(/\r\n?|\n/);
  let text = '';
  for (const line of lines.slice(site.line - 1, site.line - 1 + MOST_STATEMENT_LINES)) {
    text += ` ${line.trim()}`;
    if (text.split('(').length <= text.split(')').length) break;
  }
  return text.trim();
}
