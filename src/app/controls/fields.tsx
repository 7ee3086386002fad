import { useId, useState, type JSX, type ReactNode } from 'react';
import { withField } from '../../scenario/edits.ts';
import type { FieldName } from '../../scenario/fields.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import { inSameEntry } from '../state/address.ts';
import { applyEdit, type Edit } from '../state/editing.ts';
import { useStore } from '../state/store.ts';

/** The edit that puts a text in one of the scenario's fields. */
export const sets =
  (name: FieldName) =>
  (scenario: FullScenario, text: string): FullScenario =>
    withField(scenario, name, text);

interface FrameProps {
  id: string;
  label: string;
  hint?: string | undefined;
  problem?: ReactNode;
  children: ReactNode;
}

export function FieldFrame({ id, label, hint, problem, children }: FrameProps): JSX.Element {
  return (
    <div className="field">
      <div className="field-label">
        <label htmlFor={id}>{label}</label>
        {hint && <span>{hint}</span>}
      </div>
      {children}
      {problem && (
        <p className="field-problem" id={`${id}-problem`} role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** An edit's refusal, which lapses when the scenario changes in some other way. */
export function useProblem(): [problem: string | undefined, attempt: (edit: Edit) => void] {
  const scenario = useStore((state) => state.scenario);
  const [refusal, setRefusal] = useState<{ scenario: FullScenario; message: string | undefined }>();
  return [
    refusal?.scenario === scenario ? refusal.message : undefined,
    (edit) => setRefusal({ scenario, message: applyEdit(edit) }),
  ];
}

interface Draft {
  text: string;
  problem: string | undefined;
  /** The scenario when typing began. Each keystroke edits this one, so "1" on the way to "16" loses nothing. */
  base: FullScenario;
  /** The scenario that the draft belongs to. Any other change replaces the draft. */
  current: FullScenario;
}

interface TextFieldProps {
  label: string;
  value: string;
  edit: (scenario: FullScenario, text: string) => FullScenario;
  /** In characters. */
  width: number;
  hint?: string | undefined;
  placeholder?: string;
  /** Offers another way to read a text that was refused. */
  remedy?: (text: string) => { label: string; edit: Edit } | undefined;
  /** Buttons that share the field's box. `attempt` reports their refusals under the field. */
  before?: (attempt: (edit: Edit) => void) => ReactNode;
  after?: (attempt: (edit: Edit) => void) => ReactNode;
}

/** Applies every keystroke at once. A text that makes no sense stays in the field, with the reason beside it. */
export function TextField({
  label,
  value,
  edit,
  width,
  hint,
  placeholder,
  remedy,
  before,
  after,
}: TextFieldProps): JSX.Element {
  const id = useId();
  const scenario = useStore((state) => state.scenario);
  const [latest, setDraft] = useState<Draft>();
  const [buttonProblem, attemptByButton] = useProblem();
  const draft = latest?.current === scenario ? latest : undefined;
  const problem = draft ? draft.problem : buttonProblem;
  const offer = draft?.problem ? remedy?.(draft.text) : undefined;

  function type(text: string): void {
    const base = draft?.base ?? scenario;
    const apply = (): void =>
      setDraft({
        text,
        base,
        problem: applyEdit((given) => edit(given, text), base),
        current: useStore.getState().scenario,
      });
    if (base === scenario) apply();
    else inSameEntry(apply);
  }

  function attempt(change: Edit): void {
    setDraft(undefined);
    attemptByButton(change);
  }

  return (
    <FieldFrame
      id={id}
      label={label}
      hint={hint}
      problem={
        problem && (
          <>
            {problem}{' '}
            {offer && (
              <button type="button" className="link" onClick={() => attempt(offer.edit)}>
                {offer.label}
              </button>
            )}
          </>
        )
      }
    >
      <div className={`control${problem ? ' invalid' : ''}`}>
        {before?.(attempt)}
        <input
          id={id}
          type="text"
          value={draft?.text ?? value}
          placeholder={placeholder}
          style={{ width: `calc(${width}ch + 1.3rem)`, textAlign: before ? 'center' : undefined }}
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && `${id}-problem`}
          onChange={({ target }) => type(target.value)}
          onBlur={() => !draft?.problem && setDraft(undefined)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === 'Escape') setDraft(undefined);
            if (key === 'Enter' && !problem) currentTarget.blur();
          }}
        />
        {after?.(attempt)}
      </div>
    </FieldFrame>
  );
}

interface SelectFieldProps<Value extends string> {
  label: string;
  value: Value;
  options: readonly Value[];
  title?: (value: Value) => string;
  edit: (scenario: FullScenario, value: Value) => FullScenario;
}

export function SelectField<Value extends string>({
  label,
  value,
  options,
  title = String,
  edit,
}: SelectFieldProps<Value>): JSX.Element {
  const id = useId();
  const [problem, attempt] = useProblem();
  return (
    <FieldFrame id={id} label={label} problem={problem}>
      <select
        id={id}
        className="control"
        value={value}
        onChange={({ target }) => attempt((scenario) => edit(scenario, options[target.selectedIndex]))}
      >
        {options.map((option) => (
          <option key={option} value={option}>
            {title(option)}
          </option>
        ))}
      </select>
    </FieldFrame>
  );
}
