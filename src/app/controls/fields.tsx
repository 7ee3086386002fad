import { X } from 'lucide-react';
import { useEffect, useId, useState, type ComponentProps, type JSX, type ReactNode } from 'react';
import type { FullScenario } from '../../scenario/scenario.ts';
import { inSameEntry } from '../shell/address.ts';
import { applyChange, applyText, discardText } from './editing.ts';
import { useStore, type State } from '../shell/store.ts';
import { enterField, leaveField } from './edit-notices.tsx';
import { typedSize, type Edit, type Form, type TextEdit } from './form/form.ts';
import { TextInput } from '../ui/text-input.tsx';
import './fields.css';

/** A narrow field grows to this many characters to show a refused text. */
const WIDEST_REFUSED = 6;

interface FrameProps extends Pick<ComponentProps<'div'>, 'className' | 'onFocus' | 'onBlur'> {
  id: string;
  label: string;
  hint?: string | undefined;
  problem?: ReactNode;
  children: ReactNode;
}

export function FieldFrame({ id, label, hint, problem, children, ...rest }: FrameProps): JSX.Element {
  const [isHidden, setHidden] = useState(false);
  // The next try brings the bubble back.
  const show = (): void => setHidden(false);
  return (
    <div className="field" onChangeCapture={show} onClickCapture={show} {...rest}>
      <div className="field-label">
        <label htmlFor={id}>{label}</label>
        {hint && <span>{hint}</span>}
      </div>
      {children}
      {problem && (
        <p className="field-problem" id={`${id}-problem`} role="alert" hidden={isHidden}>
          {problem}
          <button
            type="button"
            className="hide"
            aria-label="Hide this message"
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => setHidden(true)}
          >
            <X />
          </button>
        </p>
      )}
    </div>
  );
}

/** An edit's refusal, which lapses when the scenario changes in some other way. */
export function useProblem(): [
  problem: string | undefined,
  attempt: (edit: Edit, replaced?: string) => void,
] {
  const scenario = useStore((state) => state.scenario);
  const [refusal, setRefusal] = useState<{ scenario: FullScenario; message: string | undefined }>();
  return [
    refusal?.scenario === scenario ? refusal.message : undefined,
    (edit, replaced) => setRefusal({ scenario, message: applyChange(edit, replaced) }),
  ];
}

interface Typing {
  text: string;
  /** The state when typing began. Each key edits this one, so "1" on the way to "16" loses nothing. */
  base: State;
  /** What the text has made of it. Any other change ends the typing. */
  form: Form;
}

interface TextFieldProps {
  label: string;
  /** Tells fields of one label apart, where the edit is not from `sets`. */
  name?: string;
  /** For a parameter, the pane of its algorithm. */
  pane?: number;
  value: string;
  edit: TextEdit;
  /** In characters. */
  width: number;
  hint?: string | undefined;
  placeholder?: string;
  /** Offers a change that would make a refused text right. */
  remedy?: (text: string) => { label: string; edit: Edit } | undefined;
  /** Buttons that share the field's box. `attempt` reports their refusals under the field. */
  before?: (attempt: (edit: Edit) => void) => ReactNode;
  after?: (attempt: (edit: Edit) => void) => ReactNode;
}

/** A field of the scenario. It applies every key at once, by the rule in `form/form.ts`. */
export function TextField({
  label,
  name: ownName = label,
  pane,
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
  const name = edit.field ?? ownName;
  const form = useStore((state) => state.form);
  const [latest, setTyping] = useState<Typing>();
  const [buttonProblem, attemptByButton] = useProblem();
  const typing = latest?.form === form ? latest : undefined;
  const refused = name in form.refused ? form.refused[name] : undefined;
  const problem = buttonProblem ?? refused?.problem;
  const offer = refused && remedy?.(refused.text);
  // A field that is taken away gets no blur.
  useEffect(() => () => leaveField(name), [name]);

  function type(text: string, isFirst: boolean): void {
    const earlier = isFirst ? undefined : typing;
    const base = earlier?.base ?? useStore.getState();
    const apply = (): void => applyText(base, { name, label, pane, edit }, text);
    if (earlier) inSameEntry(apply);
    else apply();
    setTyping({ text, base, form: useStore.getState().form });
  }

  const attempt = (change: Edit): void => attemptByButton(change, name);
  // The field keeps the focus, without which the bubble would be gone before the click.
  const action = (title: string, onClick: () => void): JSX.Element => (
    <button type="button" className="link" onMouseDown={(event) => event.preventDefault()} onClick={onClick}>
      {title}
    </button>
  );

  return (
    <FieldFrame
      id={id}
      label={label}
      hint={hint}
      className="field typed"
      onFocus={() => enterField(name)}
      onBlur={() => leaveField(name)}
      problem={
        problem && (
          <>
            {problem} {offer && action(offer.label, () => attemptByButton(offer.edit))}
          </>
        )
      }
    >
      <div className={`control${problem ? ' invalid' : ''}`}>
        {before?.(attempt)}
        <TextInput
          id={id}
          className={undefined}
          value={refused?.text ?? typing?.text ?? typedSize(form, edit.field) ?? value}
          problem={problem}
          placeholder={placeholder}
          style={{
            width: `calc(${Math.max(width, Math.min(WIDEST_REFUSED, refused?.text.length ?? 0))}ch + 1.3rem)`,
            textAlign: before ? 'center' : undefined,
          }}
          aria-describedby={problem && `${id}-problem`}
          onType={type}
          onDiscard={() => discardText(name)}
          onBlur={() => setTyping(undefined)}
          onKeyDown={({ key, currentTarget }) => {
            if (key !== 'Enter' || problem) return;
            currentTarget.blur();
            // The page's shortcuts take over, but a popover keeps the keyboard until it closes.
            if (currentTarget.closest('dialog')) currentTarget.focus();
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
