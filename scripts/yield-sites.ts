import { parseAst, type Plugin } from 'vite';
import { applyEdits, yieldMarks } from '../src/programs/javascript/syntax.ts';

const PROGRAM_FILE = /\/src\/(algorithms\/[^?]+\.ts)$/;

/** Makes every yielded operation carry its site. */
export function markYields(code: string, path: string): string {
  const edits = yieldMarks(parseAst(code, { lang: 'ts' }), code, path);
  return `${applyEdits(code, edits)}\nfunction __at(site, operation) { operation.site = site; return operation; }\n`;
}

/** Lets the page light the line that a rank is on, in the very file that runs. */
export function yieldSites(): Plugin {
  return {
    name: 'yield-sites',
    enforce: 'pre',
    transform(code, id) {
      const path = PROGRAM_FILE.exec(id)?.[1];
      return path && code.includes('yield ') ? { code: markYields(code, path), map: null } : undefined;
    },
  };
}
