import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { isRecord } from '../text/validation.ts';
import { ScenarioError } from '../text/errors.ts';
import { grouped, quoted } from '../text/phrases.ts';

/** More than fit in a file, if each is whole. */
const MOST_SCENARIOS = 500_000;
const EXAMPLE = '{"collective": "bcast", "algorithms": ["binomial"], "ranks": 8}';
const JSON_RULES = `JSON has straight double quotes, no comments and no comma before a closing bracket, as in ${EXAMPLE}.`;

/** One scenario of a file, still unchecked. Reading it throws if it is not JSON. */
export interface FileEntry {
  /** Where it stands in a file of several: "Line 3", or in a list "Scenario 3". */
  place?: string;
  read: () => unknown;
}

/** Where and why the text is not JSON, in the parser's words: "CommaExpected" becomes "comma expected". */
function locateFault(text: string): string {
  let fault = '';
  const onError: JSONVisitor['onError'] = (code, offset, length, line, column) => {
    const cause = printParseErrorCode(code)
      .replaceAll(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    const found = length > 0 ? quoted(text.slice(offset, offset + length)) : 'the end';
    fault = ` at ${text.trim().includes('\n') ? `line ${line + 1}, ` : ''}column ${column + 1}: ${cause}, at ${found}`;
    throw new RangeError(fault);
  };
  try {
    visit(text, { onError }, { disallowComments: true });
  } catch {
    // The first fault ends the parse. So do brackets that nest too deep for the stack.
  }
  return fault;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new ScenarioError(`This is not valid JSON${locateFault(text)}. ${JSON_RULES}`);
  }
}

function isWholeObject(line: string): boolean {
  try {
    return line.startsWith('{') && typeof JSON.parse(line) === 'object';
  } catch {
    return false;
  }
}

function withinLimit<Item>(scenarios: Item[]): Item[] {
  if (scenarios.length <= MOST_SCENARIOS) return scenarios;
  throw new ScenarioError(
    `The input has more than the limit of ${grouped(MOST_SCENARIOS)} scenarios. Split it into several files.`,
  );
}

/** One JSON scenario, a JSON list of them, or one on each line. In the last, a bad line spoils no other. */
export function readScenarios(text: string): FileEntry[] {
  if (/^(\[\s*\])?$/.test(text.trim()))
    throw new ScenarioError('The input is empty. Give a scenario as JSON, or one on each line.');
  let whole: unknown;
  try {
    whole = parseJson(text);
  } catch (error) {
    const lines = text
      .split(/\r\n?|\n/)
      .map((content, index) => ({ content, line: index + 1 }))
      .filter(({ content }) => content.trim());
    if (!isWholeObject(lines[0].content.trim()) && !lines.some(({ content }) => isWholeObject(content)))
      throw error;
    return withinLimit(lines).map(({ content, line }) => ({
      place: `Line ${line}`,
      read: () => parseJson(content),
    }));
  }
  if (!Array.isArray(whole)) return [{ read: () => whole }];
  if (!whole.some(isRecord))
    throw new ScenarioError(`This list holds no scenario. One looks like ${EXAMPLE}.`);
  return withinLimit(whole).map((scenario: unknown, index) => ({
    place: `Scenario ${index + 1}`,
    read: () => scenario,
  }));
}
