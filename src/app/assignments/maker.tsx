import { useMemo, useState, type JSX } from 'react';
import type { Solution, SolutionRequest } from '../../assignments/solution.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { isProgram, type FullScenario } from '../../scenario/scenario.ts';
import { CALL_NAMES, POINT_TO_POINT, type CallName } from '../../simulation/allowed-calls.ts';
import { ScenarioError } from '../../text/errors.ts';
import { capitalized, counted, listed } from '../../text/phrases.ts';
import { resultOrRefusal } from '../controls/form/settings.ts';
import { StorageNote } from '../learn/storage-note.tsx';
import { useProgress } from '../learn/use-progress.ts';
import { paneScenario } from '../runs/runs.ts';
import { useJobAnswer } from '../runs/use-job-answer.ts';
import { useStore } from '../shell/store.ts';
import { Dialog } from '../ui/dialog.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { Toggle } from '../ui/toggle.tsx';
import { Expected } from './expected-output.tsx';
import { Handout, Trial } from './handout.tsx';
import {
  buildAssignment,
  buildSolutionRequest,
  chooseCalls,
  chooseCode,
  chooseStarter,
  clearFields,
  readFields,
  setFields,
  STARTERS,
  usualRankCounts,
  usualTolerance,
  type MakerFields,
} from './maker-fields.ts';
import { closeMaker } from './maker-state.ts';
import './assignments.css';

/** A refusal begins with the name that a field has in the file. */
const FIELD_NAMES = new Map([
  ['text', 'Your words'],
  ['rankCounts', 'The list of ranks'],
  ['calls', 'You'],
  ['output.only', 'The text of the judged lines'],
]);

interface Props {
  fields: MakerFields;
  scenario: FullScenario;
}

function Line(props: { name: keyof MakerFields; label: string; placeholder?: string }): JSX.Element {
  const { name, label, placeholder } = props;
  return (
    <label>
      {label}
      <TextInput
        value={readFields(useProgress())[name]}
        placeholder={placeholder}
        onType={(text) => setFields({ [name]: text })}
      />
    </label>
  );
}

function Calls({ allowed }: { allowed: readonly string[] }): JSX.Element {
  const allow = (names: readonly CallName[], on: boolean): void =>
    setFields({
      calls: CALL_NAMES.filter((each) => (names.includes(each) ? on : allowed.includes(each))).join(' '),
    });
  const toggle = (name: CallName): JSX.Element => (
    <Toggle key={name} label={name} on={allowed.includes(name)} onChange={(on) => allow([name], on)} />
  );
  const builtIns = CALL_NAMES.slice(POINT_TO_POINT.length);
  const chosen = builtIns.filter((name) => allowed.includes(name));
  const hasAll = chosen.length === builtIns.length;
  return (
    <fieldset>
      <legend>Allowed calls</legend>
      <div className="calls">{POINT_TO_POINT.map(toggle)}</div>
      <details>
        <summary>Built-in collectives: {hasAll ? 'all' : chosen.join(', ') || 'none'}</summary>
        <div className="calls">
          <Toggle label="all" on={hasAll} onChange={(on) => allow(builtIns, on)} />
          {builtIns.map(toggle)}
        </div>
      </details>
    </fieldset>
  );
}

function StarterChoice({ fields, scenario }: Props): JSX.Element {
  return (
    <label>
      Starter code
      <select
        className="control"
        value={chooseStarter(fields, scenario)}
        onChange={({ target }) => setFields({ starter: target.value })}
      >
        {Object.entries(STARTERS).map(([name, label]) => (
          <option key={name} value={name} disabled={name === 'shown' && scenario.algorithms[0].id !== CUSTOM}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The output of the whole program on screen, and how strictly students are held to it. */
function OutputFields({
  fields,
  scenario,
  solution,
}: Props & { solution: Solution | undefined }): JSX.Element {
  const [ranks, setRanks] = useState(scenario.ranks);
  const isInAnyOrder = fields.anyOrder !== '' || solution?.output.anyOrder === true;
  return (
    <>
      <details>
        <summary>
          How output is compared: {fields.only.trim() ? 'some lines' : 'every line'},{' '}
          {isInAnyOrder ? 'in any order' : 'rank by rank'}
        </summary>
        <div className="pair">
          <Line name="only" label="Judge only lines with this text" placeholder="Every line" />
          <Line
            name="tolerance"
            label="Relative error allowed in decimals"
            placeholder={usualTolerance(scenario).toExponential()}
          />
        </div>
        <Toggle
          label="Lines may come in any order, from any rank"
          on={isInAnyOrder}
          onChange={(on) => setFields({ anyOrder: on ? 'on' : '' })}
        />
      </details>
      {solution && <Expected output={solution.output} ranks={ranks} onPick={setRanks} />}
    </>
  );
}

/** What the whole program on screen prints, once it has run. */
function useSolution({ fields, scenario }: Props): {
  solution?: Solution | undefined;
  problem?: string | undefined;
} {
  const request = isProgram(scenario)
    ? resultOrRefusal(() => buildSolutionRequest(fields, scenario))
    : undefined;
  const refusal = request instanceof ScenarioError ? request : undefined;
  const text = refusal ? undefined : JSON.stringify(request);
  const question = useMemo(() => (text ? (JSON.parse(text) as SolutionRequest) : undefined), [text]);
  const { answer, error } = useJobAnswer('solution', question);
  return { solution: answer, problem: (refusal ?? error)?.message };
}

function describeTask(scenario: FullScenario): string {
  const files = Object.keys(scenario.algorithms[0].files ?? {});
  return isProgram(scenario)
    ? `The program on screen is your solution, and students must match its output. They get its ${listed(['arguments', 'input', ...files])}, but not its code.`
    : `Students write ${COLLECTIVES[scenario.collective].title.toLowerCase()}, in the scenario on screen (${counted(scenario.ranks, 'rank')}).`;
}

/** Makes an assignment of the scenario on screen. */
export default function Maker(): JSX.Element {
  const scenario = paneScenario(
    useStore((state) => state.scenario),
    useStore((state) => state.display.pane),
  );
  const { source } = scenario.algorithms[0];
  const fields = readFields(useProgress());
  const hasTitle = fields.title.trim() !== '';
  const isWhole = isProgram(scenario);
  const { solution, problem: unsolved } = useSolution({ fields, scenario });
  const built =
    isWhole && !solution
      ? undefined
      : resultOrRefusal(() =>
          buildAssignment(hasTitle ? fields : { ...fields, title: 'Untitled' }, scenario, solution),
        );
  const [assignment, problem] =
    built instanceof ScenarioError ? [undefined, built.message] : [built, unsolved];
  return (
    <Dialog title="Make an assignment" onClose={closeMaker}>
      <div className="assignment-form">
        <p className="muted small">
          {describeTask(scenario)} What you type here is kept.{' '}
          {hasTitle && (
            <button
              type="button"
              className="link"
              onClick={() => confirm('Empty this form?') && clearFields()}
            >
              Begin a new one
            </button>
          )}
        </p>
        <Line name="title" label="Title" />
        <label>
          Your words
          <textarea
            className="words-field"
            rows={3}
            value={fields.text}
            onChange={({ target }) => setFields({ text: target.value })}
          />
        </label>
        {isWhole ? (
          <label>
            Starter code
            <textarea
              className="words-field code"
              rows={4}
              spellCheck={false}
              wrap="off"
              value={chooseCode(fields, scenario)}
              onChange={({ target }) => setFields({ code: target.value })}
            />
          </label>
        ) : (
          <StarterChoice fields={fields} scenario={scenario} />
        )}
        <div className="pair">
          <Line name="hint" label="Hint" placeholder="None" />
          <Line
            name="rankCounts"
            label="Numbers of ranks to check"
            placeholder={usualRankCounts(scenario).join(', ')}
          />
          <Line name="steps" label="Most steps on p ranks" placeholder="Any, or such as ceil(lg p)" />
          <Line
            name="bytes"
            label={`Most bytes a rank sends${isWhole ? '' : ' (the vector has n)'}`}
            placeholder={`Any, or such as ${isWhole ? '8p' : '2n(p - 1)/p'}`}
          />
        </div>
        <Calls allowed={chooseCalls(fields, solution)} />
        {isWhole && <OutputFields fields={fields} scenario={scenario} solution={solution} />}
        <footer>
          {problem ? (
            <p className="bad" role="alert">
              {capitalized(problem.replace(/^[\w.]+/, (name) => FIELD_NAMES.get(name) ?? name))}
            </p>
          ) : assignment ? (
            <>
              {scenario.algorithms[0].id === CUSTOM && (
                <Trial assignment={assignment} source={source ?? ''} />
              )}
              {hasTitle ? (
                <Handout assignment={assignment} />
              ) : (
                <p className="muted">Give it a title to hand it out.</p>
              )}
            </>
          ) : (
            <p className="muted small">Running the program on screen…</p>
          )}
          <StorageNote />
        </footer>
      </div>
    </Dialog>
  );
}
