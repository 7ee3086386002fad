import { historyField, isolateHistory } from '@codemirror/commands';
import { EditorState, type Extension } from '@codemirror/state';

const FIELDS = { history: historyField };

/** An editor's state for each draft, so that no Undo puts one program's text in another. */
export class UndoHistories {
  private readonly states = new Map<string, EditorState>();
  private readonly extensions: Extension;
  private readonly findSaved: (id: string) => unknown;

  /** `findSaved` gives what `save` left for a draft before a reload. */
  constructor(extensions: Extension, findSaved: (id: string) => unknown) {
    this.extensions = extensions;
    this.findSaved = findSaved;
  }

  keep(id: string, state: EditorState): void {
    this.states.set(id, state);
  }

  save(leave: (id: string, saved: unknown) => void): void {
    for (const [id, state] of this.states) leave(id, state.toJSON(FIELDS));
  }

  /**
   * Text that belongs to no draft has no history. A draft that was changed elsewhere takes that as one more edit,
   * which is kept only with the next: after Back, an old text passes through before the draft's own returns.
   */
  open(id: string | undefined, text: string): EditorState {
    const kept =
      (id !== undefined && this.find(id)) || EditorState.create({ doc: text, extensions: this.extensions });
    if (id !== undefined) this.keep(id, kept);
    if (kept.doc.eq(kept.toText(text))) return kept;
    return kept.update({
      changes: { from: 0, to: kept.doc.length, insert: text },
      annotations: isolateHistory.of('full'),
    }).state;
  }

  private find(id: string): EditorState | undefined {
    try {
      return (
        this.states.get(id) ??
        EditorState.fromJSON(this.findSaved(id), { extensions: this.extensions }, FIELDS)
      );
    } catch {
      // None was saved, or it is damaged.
      return undefined;
    }
  }
}
