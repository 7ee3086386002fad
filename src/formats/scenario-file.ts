import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { isRecord } from '../text/validation.ts';
import { ScenarioError } from '../text/errors.ts';
import { filledLines, type Line } from '../text/lines.ts';
import { grouped, quoted } from '../text/phrases.ts';

/** More than fit in a file, if each is whole. */
const MOST_SCENARIOS = 500_000;
/** The same for the parts of one JSON text. */
const MOST = { objects: 2_000_000, items: 1_000_000, fields: 100_000, depth: 1_000_000 };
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

/** What one pair of brackets holds so far. Only lists and objects count as items. */
type Parts = Record<'fields' | 'items', number>;

/** `JSON.parse` would take seconds and a gigabyte over millions of objects, fields or open brackets. */
function requirePlainShape(text: string): void {
  const refuse = (what: string): never => {
    throw new ScenarioError(
      `This JSON has ${what}, which is more than any scenarios need. Split it into several files.`,
    );
  };
  const outer: Parts[] = [];
  let parts: Parts = { fields: 0, items: 0 };
  for (let at = 0, objects = 0, isText = false; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') isText = !isText;
    else if (isText) at += Number(mark === '\\');
    else if (mark === '}' || mark === ']') parts = outer.pop() ?? { fields: 0, items: 0 };
    else if (mark === ':' && ++parts.fields > MOST.fields)
      refuse(`an object with over ${grouped(MOST.fields)} fields`);
    else if (mark === '{' || mark === '[') {
      if (mark === '{' && ++objects > MOST.objects) refuse(`over ${grouped(MOST.objects)} objects`);
      if (++parts.items > MOST.items) refuse(`a list of over ${grouped(MOST.items)} lists or objects`);
      if (outer.push(parts) > MOST.depth) refuse(`brackets that nest over ${grouped(MOST.depth)} deep`);
      parts = { fields: 0, items: 0 };
    }
  }
}

function parseJson(text: string): unknown {
  requirePlainShape(text);
  try {
    return JSON.parse(text);
  } catch {
    throw new ScenarioError(`This is not valid JSON${locateFault(text)}. ${JSON_RULES}`);
  }
}

function isWholeObject(line: string): boolean {
  // An error is slow to make, and there may be many lines.
  if (!/^\{\s*["}]/.test(line) || !line.trimEnd().endsWith('}')) return false;
  try {
    requirePlainShape(line);
    return isRecord(JSON.parse(line));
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
    const lines: Line[] = [];
    for (const line of filledLines(text)) if (lines.push(line) > MOST_SCENARIOS) break;
    if (!isWholeObject(lines[0].text.trim()) && !lines.some((line) => isWholeObject(line.text))) throw error;
    return withinLimit(lines).map(({ text: content, line }) => ({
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
