import { upTo } from '../algorithms/shared/arithmetic.ts';
import { FORMATS } from '../programs/c/algorithm/formats.ts';
import { recognizeText } from '../programs/languages.ts';
import { CUSTOM, isCompiled } from '../scenario/choice.ts';
import type { Choice, FullScenario } from '../scenario/scenario.ts';
import { MOST_OUTPUTS } from '../simulation/result.ts';
import type { Assignment } from './assignment.ts';

/** All that a student has a say in. */
export type Answer = Pick<Choice, 'language' | 'files'> & { source: string };

/** The language of an answer that is only its text: what it looks like, or else that of the starter code. */
export function answerLanguage({ scenario }: Assignment, source: string): 'c' | 'c++' | undefined {
  const { language: given } = scenario.algorithms[0];
  const found = recognizeText(source) ?? given;
  // A whole program in C has arguments and one in JavaScript has buffers, so neither can stand for the other.
  const language =
    scenario.standalone && isCompiled({ language: found }) !== isCompiled({ language: given })
      ? given
      : found;
  if (language === 'c' && given === 'c++') return given;
  return language === 'c' || language === 'c++' ? language : undefined;
}

/** Gives each element of a whole JavaScript program's inputs a number of its own, unless the teacher has given some. */
export function withNumbers(scenario: FullScenario, { inputs }: FullScenario): FullScenario {
  if (!scenario.standalone || isCompiled(scenario.algorithms[0])) return scenario;
  const row = (rank: number): number[] => upTo(MOST_OUTPUTS.elements).map((at) => 100 * (rank + 1) ** 2 + at);
  return { ...scenario, inputs: inputs ?? upTo(Math.min(scenario.ranks, MOST_OUTPUTS.ranks)).map(row) };
}

/** C programmers write int, unless the teacher has asked for another type that C can be judged on. */
export function datatypeInC({ datatype, algorithms }: FullScenario): FullScenario['datatype'] {
  const isUsual = datatype === 'int64' && !isCompiled(algorithms[0]);
  return isUsual || !(datatype in FORMATS) ? 'int32' : datatype;
}

/** The teacher's scenario, or one that is `shown` in its place, with an answer for the starter code. */
export function withAnswer(
  assignment: Assignment,
  answer: Answer,
  shown = assignment.scenario,
): FullScenario {
  const { algorithms } = assignment.scenario;
  const { language: _given, source: _starter, ...settings } = algorithms[0];
  const { source, language = answerLanguage(assignment, source) } = answer;
  if (!isCompiled({ language })) {
    const { arguments: _arguments, stdin: _stdin, files: _files, ...common } = settings;
    return withNumbers({ ...shown, algorithms: [{ ...common, source }] }, assignment.scenario);
  }
  const files = (answer.files ?? settings.files) && { ...answer.files, ...settings.files };
  return {
    ...shown,
    datatype: datatypeInC({ ...shown, algorithms }),
    algorithms: [{ ...settings, id: CUSTOM, source, language, ...(files && { files }) }],
  };
}
