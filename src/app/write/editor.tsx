import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { cpp } from '@codemirror/lang-cpp';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, Prec, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type JSX } from 'react';
import type { Language } from '../../programs/languages.ts';
import { clamp } from '../../views/model/clamp.ts';
import { findInTab, leaveInTab } from '../shell/reload.ts';
import { apiTooltips, completeApi } from './completion.ts';
import { placeRanks, rankGutter, type RankAt } from './rank-gutter.ts';
import { UndoHistories } from './undo-histories.ts';
import './editor.css';

/** Something to say of a line, counted from 1. */
export interface Remark {
  line: number;
  column?: number;
  message: string;
  severity: 'error' | 'warning';
}

export interface Marks {
  lit?: readonly number[] | undefined;
  remarks?: readonly Remark[] | undefined;
  ranksAt?: readonly RankAt[] | undefined;
  /** A line to keep in view, unless the user is typing. */
  revealed?: number | undefined;
}

interface Props extends Marks {
  label: string;
  /** The draft that `value` belongs to, if any. Each has its own undo history. */
  id: string | undefined;
  value: string;
  /** Gives the id of the draft that took the edit, which carries the history on. Without it, text is only shown. */
  onChange?: (text: string, before: string) => string;
  /** `rest` is what would stay of the text. True if it has taken what was pasted, which is then not inserted. */
  onPaste?: (pasted: string, rest: string) => boolean;
  /** A key that the editor has no use for, such as Undo with nothing left to undo. True if it was taken. */
  onSpareKey?: (event: KeyboardEvent) => boolean;
  language?: Language | undefined;
  /** Each new one moves the cursor. */
  jump?: Pick<Remark, 'line' | 'column'> | undefined;
}

const C = [cpp(), rankGutter];
const SYNTAX = {
  javascript: [
    javascript({ typescript: true }),
    javascriptLanguage.data.of({ autocomplete: completeApi }),
    apiTooltips,
  ],
  c: C,
  'c++': C,
};

const settings = new Compartment();
const light = StateEffect.define<readonly number[]>();
const LIT = Decoration.line({ class: 'cm-lit' });

const litLines = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, changes, state: { doc } }) {
    const numbers = effects.find((effect) => effect.is(light))?.value as readonly number[] | undefined;
    if (!numbers) return lines.map(changes);
    return Decoration.set(
      numbers.filter((line) => line <= doc.lines).map((line) => LIT.range(doc.line(line).from)),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

const EXTENSIONS = [
  settings.of([]),
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  syntaxHighlighting(classHighlighter),
  litLines,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
];

const histories = new UndoHistories(EXTENSIONS, (id) => findInTab(`undo.${id}`));
addEventListener('pagehide', () => histories.save((id, saved) => leaveInTab(`undo.${id}`, saved)));

/** Without a column, or past the line's end, it is where the line's code starts. */
function locate(
  { doc }: EditorState,
  { line, column }: NonNullable<Props['jump']>,
): { from: number; to: number } {
  const { from, to, text } = doc.line(clamp(line, 1, doc.lines));
  const offset = column && column <= text.length ? column - 1 : text.length - text.trimStart().length;
  return { from: from + offset, to };
}

/** An editor for rank programs. JavaScript has the API's completion and help. */
export function Editor({
  label,
  id,
  value,
  onChange,
  onPaste,
  onSpareKey,
  language = 'javascript',
  ...marks
}: Props): JSX.Element {
  const { lit, remarks, ranksAt, revealed, jump } = marks;
  const isReadOnly = !onChange;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  /** What the editor holds. The text is as it was given, whatever its line ends. */
  const held = useRef<{ id: string | undefined; text: string; language: Language }>(undefined);
  const changed = useEffectEvent((text: string, before: string) => onChange?.(text, before) ?? '');
  const pressed = useEffectEvent((event: KeyboardEvent) => onSpareKey?.(event) ?? false);
  const pasted = useEffectEvent((event: ClipboardEvent, { state }: EditorView) => {
    const { from, to } = state.selection.main;
    return onPaste?.(
      event.clipboardData?.getData('text') ?? '',
      state.sliceDoc(0, from) + state.sliceDoc(to),
    );
  });

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      dispatchTransactions(transactions) {
        editor.update(transactions);
        if (!held.current || !transactions.some(({ docChanged }) => docChanged)) return;
        const text = editor.state.doc.toString();
        const owner = changed(text, held.current.text);
        held.current = { ...held.current, id: owner, text };
        histories.keep(owner, editor.state);
      },
    });
    view.current = editor;
    held.current = undefined;
    return () => editor.destroy();
  }, []);

  // Before the next keystroke, which would otherwise go to the wrong program.
  useLayoutEffect(() => {
    const editor = view.current;
    const isHeld = held.current?.text === value && held.current.id === id;
    if (!editor || (isHeld && held.current?.language === language)) return;
    held.current = { id, text: value, language };
    if (!isHeld) editor.setState(histories.open(id, value));
    const attributes = EditorView.contentAttributes.of({
      'aria-label': label,
      'aria-description': 'Press Escape, then Tab, to leave the editor.',
      tabindex: '0',
    });
    const effects = settings.reconfigure([
      attributes,
      SYNTAX[language],
      isReadOnly ? EditorState.readOnly.of(true) : EditorView.lineWrapping,
      EditorView.domEventHandlers({ paste: (event, target) => pasted(event, target) }),
      Prec.lowest(keymap.of([{ any: (_, event) => pressed(event) }])),
    ]);
    editor.dispatch({ effects });
  }, [label, id, value, language, isReadOnly]);

  // A draft's state comes back with the marks of its last run, so these follow `id` as well.
  useEffect(() => view.current?.dispatch({ effects: light.of(lit ?? []) }), [lit, id]);
  useEffect(() => view.current?.dispatch({ effects: placeRanks.of(ranksAt ?? []) }), [ranksAt, id]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || revealed === undefined || editor.hasFocus) return;
    // Not scrollIntoView, which would move the whole page on a phone.
    const { top, bottom } = editor.lineBlockAt(locate(editor.state, { line: revealed }).from);
    const { scrollTop, clientHeight } = editor.scrollDOM;
    if (top < scrollTop || bottom + editor.defaultLineHeight > scrollTop + clientHeight)
      editor.scrollDOM.scrollTop = top - clientHeight / 2;
  }, [revealed, id]);

  useEffect(() => {
    const editor = view.current;
    if (!editor || !jump) return;
    const { from, to } = locate(editor.state, jump);
    // A missing semicolon belongs after the line's end.
    const isPastEnd = (jump.column ?? 0) > editor.state.doc.lineAt(from).length;
    editor.dispatch({ selection: { anchor: isPastEnd ? to : from }, scrollIntoView: true });
    editor.focus();
  }, [jump]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const diagnostics = (remarks ?? []).map(({ message, severity, ...place }) => ({
      ...locate(editor.state, place),
      message,
      severity,
    }));
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [remarks, id]);

  return <div className="editor" ref={host} />;
}
