import { filledLines } from '../text/lines.ts';
import { CUSTOM, isCompiled } from './choice.ts';
import type { Choice } from './scenario.ts';

/*
 * A program declares things in comments, such as `// @name Two trees`. So they are the same in every language, and are
 * known without a parser, even while the code is half typed.
 */

const DECLARATION = /^\uFEFF?[ \t]*\/\/[ \t]*@(name|requires|parameter)\b:?(.*)/;
const PARAMETER = /^([A-Za-z]\w{0,39})\s*=\s*(\d{1,12});?$/;
const COMMENT = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;
const TAKES_COMMUNICATOR = /\b(\w{1,80})\s*\([^(){};]{0,400}\bMPI_Comm\b[^(){};]{0,80}\)\s*\{/g;
const LONGEST_NAME = 60;
export const MOST_PARAMETERS = 8;
/** Of one kind. Far more than a program may have. */
const MOST_READ = 1000;

export interface Declaration {
  text: string;
  line: number;
}

export function findDeclarations({ id, source = '' }: Choice, wanted: string): Declaration[] {
  if (id !== CUSTOM || !source.includes(`@${wanted}`)) return [];
  const found: Declaration[] = [];
  for (const { line, text: content } of filledLines(source)) {
    const [, key, text] = DECLARATION.exec(content) ?? [];
    if (key === wanted && found.push({ text: text.trim(), line }) === MOST_READ) break;
  }
  return found;
}

/** The name that a user's program declares, or else that of its C function. */
export function programName(choice: Choice): string | undefined {
  const declared = findDeclarations(choice, 'name').at(0)?.text.slice(0, LONGEST_NAME);
  if (declared) return declared;
  const code = isCompiled(choice) ? (choice.source ?? '').replace(COMMENT, ' ') : '';
  return /\bmain\s*\(/.test(code) ? undefined : [...code.matchAll(TAKES_COMMUNICATOR)].at(-1)?.[1];
}

export function readParameter({ text }: Declaration): [name: string, value: number] | undefined {
  const [, name, value] = PARAMETER.exec(text) ?? [];
  return name ? [name, Number(value)] : undefined;
}

/** The parameters that a JavaScript program declares, with their defaults. */
export function declaredParameters(choice: Choice): Map<string, number> {
  const declarations = isCompiled(choice) ? [] : findDeclarations(choice, 'parameter');
  const parameters = declarations.map(readParameter).filter((parameter) => parameter !== undefined);
  return new Map(parameters.slice(0, MOST_PARAMETERS));
}
