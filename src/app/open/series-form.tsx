import { useId, type JSX } from 'react';
import { outlinesFor } from '../../algorithms/outlines.ts';
import { COLLECTIVE_NAMES } from '../../collectives/collective.ts';
import {
  questionsOf,
  TIME_UNITS,
  type Facts,
  type MissingFact,
  type Series,
} from '../../formats/benchmarks/series.ts';
import { SELECTORS } from '../../libraries/registry.ts';
import { PING_PONG } from '../../scenario/measurement.ts';
import { ScenarioError } from '../../text/errors.ts';
import { parseAmount } from '../../text/units.ts';
import { FieldFrame } from '../controls/fields.tsx';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { TextInput } from '../ui/text-input.tsx';

/** What was typed or picked for each question. */
export type Texts = Partial<Record<MissingFact, string>>;

const LABELS: Record<MissingFact, string> = {
  collective: 'What was timed',
  ranks: 'Ranks',
  ranksPerNode: 'Ranks a node',
  timeUnit: 'Unit of time',
  size: 'A size is',
  algorithm: 'Library or algorithm',
};

/** Throws a `ScenarioError` for a text that is not a number. */
export function parseFacts({ ranks, ranksPerNode, ...picked }: Texts): Facts {
  const amount = (text: string | undefined, name: string): number | undefined =>
    text?.trim() ? parseAmount(text, name) : undefined;
  return {
    ...(picked as Facts),
    ranks: amount(ranks, 'ranks'),
    ranksPerNode: amount(ranksPerNode, 'ranksPerNode'),
  };
}

function optionsFor(
  question: MissingFact,
  collective: Series['collective'],
): [value: string, title: string][] | undefined {
  const same = (values: readonly string[]): [string, string][] => values.map((value) => [value, value]);
  if (question === 'collective') return same([PING_PONG, ...COLLECTIVE_NAMES]);
  if (question === 'timeUnit') return same(Object.keys(TIME_UNITS));
  if (question === 'size')
    return [
      ['count', 'one rank’s block'],
      ['total', 'all blocks together'],
    ];
  if (collective === PING_PONG)
    return [
      ['1', 'on two nodes'],
      ['2', 'on one node'],
    ];
  if (question !== 'algorithm') return undefined;
  return same([...SELECTORS, ...(collective ? outlinesFor(collective).map(({ id }) => id) : [])]);
}

/** Another collective keeps the answers that it has a place for. A ping-pong's are of another kind. */
function withAnswer(texts: Texts, question: MissingFact, text: string): Texts {
  if (question !== 'collective') return { ...texts, [question]: text };
  const collective = text as Series['collective'];
  const kept = Object.entries(texts).filter(
    ([name, answer]) =>
      optionsFor(name as MissingFact, collective)?.some(([value]) => value === answer) ?? true,
  );
  return { ...Object.fromEntries(kept), collective };
}

/** A field for each thing that a file does not say. */
export function SeriesForm({
  series,
  texts,
  onChange,
}: {
  series: Series;
  texts: Texts;
  onChange: (texts: Texts) => void;
}): JSX.Element {
  const id = useId();
  const collective = series.collective ?? (texts.collective as Series['collective']);
  const asked = [
    ...(series.collective ? [] : ['collective' as const]),
    ...(collective ? questionsOf(series, { collective }) : []),
  ];
  return (
    <div className="controls-row">
      {asked.map((question) => {
        const options = optionsFor(question, collective);
        const props = { id: id + question, value: texts[question] ?? '' };
        const answer = (text: string): void => onChange(withAnswer(texts, question, text));
        const reading = resultOrRefusal(() => parseFacts({ [question]: props.value }));
        return (
          <FieldFrame
            key={question}
            id={props.id}
            label={
              collective === PING_PONG && question === 'ranksPerNode' ? 'The two ranks ran' : LABELS[question]
            }
          >
            {options ? (
              <select className="control" {...props} onChange={({ target }) => answer(target.value)}>
                {!props.value && <option value="">Choose…</option>}
                {options.map(([value, title]) => (
                  <option key={value} value={value}>
                    {title}
                  </option>
                ))}
              </select>
            ) : (
              <TextInput
                inputMode="numeric"
                size={7}
                {...props}
                problem={reading instanceof ScenarioError ? reading.message : undefined}
                onType={answer}
              />
            )}
          </FieldFrame>
        );
      })}
    </div>
  );
}
