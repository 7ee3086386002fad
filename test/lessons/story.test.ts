import { sum } from 'd3';
import { expect, test } from 'vitest';
import { describeDeliveries, readExchange } from '../../src/app/story/exchange.ts';
import { fillQuotes, QUOTE } from '../../src/lessons/quoting.ts';
import { CHAPTERS, WAYS, withNumbers, withWay } from '../../src/lessons/story/chapters.ts';
import { AUDIENCES, questionLink } from '../../src/lessons/story/questions.ts';
import { decodeLink } from '../../src/scenario/links/link.ts';
import { parseScenario } from '../../src/scenario/parse.ts';
import { runChoice } from '../../src/simulation/simulate.ts';
import { record } from '../../src/views/model/record.ts';

const run = async (scenario) => (await runChoice(scenario, scenario.algorithms[0], { metrics: true })).result;
const CARDS = AUDIENCES.flatMap(({ questions }) => questions);

test.each([
  ...CHAPTERS.map((chapter) => [chapter.title, chapter, [...chapter.text, chapter.task].join(' ')]),
  ...CARDS.map((card) => [card.question, card, card.line]),
])('“%s” takes every figure from the engine', async (_, source, text) => {
  expect(text.replaceAll(QUOTE, '').replaceAll(/computer 0|H100/g, '')).not.toMatch(/\d/);
  expect(await fillQuotes(source, text, run)).not.toMatch(/[{}]|NaN|undefined/);
});

test.each(Object.keys(WAYS))('the way “%s” ends with the sum, and its captions add up', async (way) => {
  const scenario = parseScenario(withNumbers(withWay(CHAPTERS[0].scenario, way), 3));
  const exchange = readExchange((await record(scenario, scenario.algorithms[0])).recording);
  const total = [0, 1, 2, 3].map((place) => `${sum(scenario.inputs, (row) => row[place])}`);
  expect(exchange.sums.at(-1).map((vector) => vector.map(({ text }) => text))).toEqual(Array(4).fill(total));
  const captions = exchange.steps.map((_, step) => describeDeliveries(exchange, step)).join(' ');
  const sums = [...captions.matchAll(/: ([\d\s+]+)=\s(\d+)/g)];
  expect(captions.includes('Its own are added later')).toBe(way === Object.keys(WAYS)[0]);
  expect(sums.length).toBeGreaterThan(1);
  for (const [, terms, result] of sums) expect(sum(terms.split('+'), Number)).toBe(Number(result));
});

test.each(Object.keys(WAYS))(
  'the bar of “%s” is its whole time, with a latency for each step',
  async (way) => {
    for (const count of [64, 262_144]) {
      const scenario = parseScenario({ ...withWay(CHAPTERS[0].scenario, way), ranks: 16, count });
      const { steps, seconds, criticalPath } = (await run(scenario)).metrics;
      expect(criticalPath.split.latency / scenario.network.alpha).toBeCloseTo(steps);
      expect((criticalPath.split.latency + criticalPath.split.bandwidth) / seconds).toBeCloseTo(1);
    }
  },
);

test.each(CARDS.filter(({ bookmark }) => !bookmark).map((card) => [card.question, card]))(
  '“%s” opens the run that it shows',
  async (_, card) => {
    const { scenario } = decodeLink(questionLink(card));
    expect(scenario).toEqual(parseScenario(card.scenario));
    if (scenario.algorithms[0].language === 'c') return;
    expect((await run(scenario)).verdict).toBe(card.question.includes('hang') ? 'deadlock' : 'correct');
  },
);
