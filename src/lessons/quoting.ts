import { choiceTitle } from '../scenario/titles.ts';
import { parseScenario } from '../scenario/parse.ts';
import type { FullScenario } from '../scenario/scenario.ts';
import { formatAmount } from './amounts.ts';
import type { Sheet } from './lesson.ts';
import { MEASURES, TIE, type Runner, type Value } from './measures.ts';

export const QUOTE = /\{([\w./-]+)\}/g;

/** A sheet's words with every number filled in, and the answer to a number or choice question. */
export interface Worked {
  ask: string[];
  prompt: string;
  hint: string;
  tell: string[];
  answer: Value | undefined;
  options: { key: string; label: string }[];
}

/** The runs that a text can quote. */
export type Quotable = Pick<Sheet, 'scenario' | 'variants'>;

function scenarioNamed({ scenario, variants }: Quotable, name: string | undefined): FullScenario {
  if (name === undefined) return parseScenario(scenario);
  if (variants?.[name]) return parseScenario({ ...scenario, ...variants[name] });
  const full = parseScenario(scenario);
  const algorithms = full.algorithms.filter(({ id }) => id === name);
  if (algorithms.length !== 1) throw new Error(`This page has no run named ${name}.`);
  return { ...full, algorithms };
}

export async function evaluateQuote(sheet: Quotable, quote: string, run: Runner): Promise<Value> {
  if (quote.includes('/')) {
    const [above, below] = await Promise.all(quote.split('/').map((part) => evaluateQuote(sheet, part, run)));
    if (typeof above === 'string' || typeof below === 'string') throw new Error(`${quote} is not a ratio.`);
    return { unit: 'ratio', amount: above.amount / below.amount };
  }
  const parts = quote.split('.');
  const measure = MEASURES[parts[parts.length - 1]];
  if (!measure) throw new Error(`${quote} names no measure.`);
  const value = await measure(scenarioNamed(sheet, parts.at(-2)), run);
  if (typeof value !== 'string' && !Number.isFinite(value.amount)) throw new Error(`${quote} has no value.`);
  return value;
}

export function formatValue(value: Value): string {
  return typeof value === 'string' ? value : formatAmount(value);
}

export async function fillQuotes(sheet: Quotable, text: string, run: Runner): Promise<string> {
  const filled = text
    .split(QUOTE)
    .map(async (part, index) =>
      index % 2 === 0 ? part : formatValue(await evaluateQuote(sheet, part, run)),
    );
  return (await Promise.all(filled)).join('');
}

/** Runs each scenario once. */
export function remembering(run: Runner): Runner {
  const results = new Map<string, ReturnType<Runner>>();
  return (scenario) => {
    const key = JSON.stringify(scenario);
    const result = results.get(key) ?? run(scenario);
    results.set(key, result);
    return result;
  };
}

function listOptions({ question, scenario }: Sheet): [key: string, label: string][] {
  if (question.kind !== 'choice') return [];
  if (question.options) return Object.entries(question.options);
  const full = parseScenario(scenario);
  return [...full.algorithms.map((choice) => choiceTitle(full, choice)), TIE].map((title) => [title, title]);
}

export async function workOut(sheet: Sheet, runner: Runner): Promise<Worked> {
  const run = remembering(runner);
  const fill = (text: string): Promise<string> => fillQuotes(sheet, text, run);
  const { question } = sheet;
  return {
    ask: await Promise.all(sheet.ask.map(fill)),
    prompt: 'prompt' in question ? await fill(question.prompt) : '',
    hint: await fill(question.hint),
    tell: await Promise.all(sheet.tell.map(fill)),
    answer: 'answer' in question ? await evaluateQuote(sheet, question.answer, run) : undefined,
    options: await Promise.all(
      listOptions(sheet).map(async ([key, label]) => ({ key, label: await fill(label) })),
    ),
  };
}
