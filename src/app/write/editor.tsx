import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Annotation, StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type JSX } from 'react';
import { clamp } from '../../views/model/clamp.ts';
import { apiTooltips, completeApi } from './completion.ts';
import '../styles/editor.css';

/** Something to say of a line, counted from 1. */
export interface Remark {
  line: number;
  message: string;
  severity: 'error' | 'warning';
}

interface Props {
  label: string;
  /** When it changes to something that the editor does not hold, it replaces the text, and Undo brings that back. */
  value: string;
  onChange: (text: string, before: string) => void;
  onBlur?: () => void;
  lit?: readonly number[] | undefined;
  remarks?: readonly Remark[] | undefined;
}

const fromOutside = Annotation.define<true>();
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
  lineNumbers(),
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion({ icons: false }),
  javascript({ typescript: true }),
  javascriptLanguage.data.of({ autocomplete: completeApi }),
  apiTooltips,
  syntaxHighlighting(classHighlighter),
  litLines,
  EditorView.lineWrapping,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, indentWithTab]),
];

/** An editor for rank programs, with the API's completion and help. */
export function Editor({ label, value, onChange, onBlur, lit, remarks }: Props): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const changed = useEffectEvent(onChange);
  const blurred = useEffectEvent(() => onBlur?.());
  const firstText = useEffectEvent(() => value);

  useEffect(() => {
    const editor = new EditorView({
      parent: host.current ?? undefined,
      doc: firstText(),
      extensions: [
        EXTENSIONS,
        EditorView.contentAttributes.of({
          'aria-label': label,
          'aria-description': 'Press Escape, then Tab, to leave the editor.',
          tabindex: '0',
        }),
        EditorView.domEventHandlers({ blur: () => blurred() }),
        EditorView.updateListener.of(({ docChanged, transactions, state, startState }) => {
          if (docChanged && !transactions.some((some) => some.annotation(fromOutside)))
            changed(state.doc.toString(), startState.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [label]);

  // Before the next keystroke, which a later effect would write over.
  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== value)
      view.current?.dispatch({
        changes: { from: 0, to: doc.length, insert: value },
        annotations: fromOutside.of(true),
      });
  }, [value]);

  useEffect(() => view.current?.dispatch({ effects: light.of(lit ?? []) }), [lit]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const { doc } = editor.state;
    const diagnostics = (remarks ?? []).map(({ line, message, severity }) => {
      const { from, to, text } = doc.line(clamp(line, 1, doc.lines));
      return { from: from + text.length - text.trimStart().length, to, message, severity };
    });
    editor.dispatch(setDiagnostics(editor.state, diagnostics));
  }, [remarks]);

  return <div className="editor" ref={host} />;
}
