import { history, redo, undo } from '@codemirror/commands';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Drafts, shownName } from '../src/app/write/drafts.ts';
import { UndoHistories } from '../src/app/write/undo-histories.ts';
import { Progress } from '../src/lessons/progress.ts';
import STORE from './stores/version-1.json' with { type: 'json' };

function storageWith(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    isFull: false,
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (this.isFull) throw new Error('quota');
      items.set(key, value);
    },
  };
}

const draftsOn = (storage) => new Drafts(() => storage);
const writing = (source, name = '') => ({ collective: 'bcast', standalone: false, source, name });

test('what the first release left in a browser opens whole, and damaged entries are passed over', () => {
  const storage = storageWith({
    ...STORE,
    'collective-explorer.draft.cut': '{"version":1,"coll',
    'collective-explorer.draft.null': 'null',
    other: '{"collective":"bcast","source":""}',
  });
  const stored = Object.entries(STORE)
    .filter(([key]) => key.includes('.draft.'))
    .map(([key, text]) => {
      const { version: _version, ...draft } = JSON.parse(text);
      return { ...draft, id: key.split('.').at(-1), name: '' };
    });
  const drafts = draftsOn(storage).list();
  expect(drafts).toEqual(stored.toReversed());
  expect(drafts.map(shownName)).toEqual(['bcast', 'main', 'allreduce']);
  const progress = new Progress(() => storage);
  expect(progress.savedMark('broadcast', 'exercise')).toBe('right');
  expect(progress.savedProgram('allgather', 'exercise')).toMatch(/^\/\/ The input.*\/\/ half done$/s);
});

test('an edit goes to its own draft, whatever text the others hold', () => {
  const drafts = draftsOn(storageWith());
  const [one, twin] = [drafts.add(writing('a', 'one')), drafts.add(writing('a', 'twin'))];
  expect(drafts.edit(one, 'a', writing('ab'))).toBe(one);
  const linked = drafts.edit(undefined, 'a', writing('ac'));
  const copy = drafts.edit(one, 'a', writing('ad'));
  drafts.describe(twin, { name: 'other' });
  expect([one, twin, linked, copy].map((id) => drafts.find(id))).toMatchObject([
    writing('ab', 'one'),
    writing('a', 'other'),
    writing('ac'),
    writing('ad', 'one (copy)'),
  ]);
});

test('what full storage refuses is kept, and is saved once there is room', () => {
  const storage = Object.assign(storageWith(), { isFull: true });
  const drafts = draftsOn(storage);
  const id = drafts.add(writing('a'));
  expect([drafts.isSaved, drafts.find(id).source]).toEqual([false, 'a']);
  storage.isFull = false;
  drafts.delete('another');
  expect([drafts.isSaved, draftsOn(storage).find(id).source]).toEqual([true, 'a']);
});

/** An editor on a storage. `lineage` holds every text that its program has had in this tab, which is all that Undo may show. */
class Tab {
  constructor(storage) {
    this.storage = storage;
    this.left = new Map();
    this.lineages = new Map();
    this.reload();
  }

  reload() {
    this.drafts = draftsOn(this.storage);
    this.histories?.save((id, saved) => this.left.set(id, JSON.stringify(saved)));
    this.histories = new UndoHistories(history(), (id) => JSON.parse(this.left.get(id)));
    const draft = this.drafts.find(this.id);
    this.open(draft?.id, draft?.source ?? this.text ?? 'starter');
  }

  get text() {
    return this.state?.doc.toString();
  }

  open(id, text) {
    this.id = id;
    this.state = this.histories.open(id, text);
    this.lineage = new Set([...(this.lineages.get(id) ?? []), text]);
    if (id) this.noteText();
  }

  noteText() {
    this.lineages.set(this.id, new Set(this.lineage.add(this.text)));
  }

  dispatch = ({ state, docChanged }) => {
    const before = this.text;
    this.state = state;
    if (!docChanged) return;
    this.id = this.drafts.edit(this.id, before, writing(this.text));
    this.histories.keep(this.id, this.state);
    this.noteText();
  };
}

test('Undo and Redo outlast a reload, and the old text that Back shows for a moment', () => {
  const tab = new Tab(storageWith());
  for (const insert of ['mine', 'a slip'])
    tab.dispatch(
      tab.state.update({ changes: { from: 0, to: tab.text.length, insert }, userEvent: 'input.paste' }),
    );
  tab.reload();
  undo(tab);
  expect(tab.text).toBe('mine');
  tab.open(tab.id, 'as in an older address');
  tab.open(tab.id, 'mine');
  redo(tab);
  expect(tab.text).toBe('a slip');
});

const action = fc.record({
  tab: fc.nat(1),
  kind: fc.constantFrom(...'type type slip undo redo open link rename delete reload'.split(' ')),
  pick: fc.nat(20),
  keys: fc.string({ unit: fc.constantFrom('a', 'b', '\n'), minLength: 1, maxLength: 3 }),
});

test('random edits in two tabs, among drafts, links, undo and reloads, lose nothing', () => {
  fc.assert(
    fc.property(fc.array(action, { minLength: 20, maxLength: 60 }), (actions) => {
      const storage = storageWith();
      const tabs = [new Tab(storage), new Tab(storage)];
      const expected = new Map();
      for (const { tab: index, kind, pick, keys } of actions) {
        const tab = tabs[index];
        const [id, source] = [...expected][pick % expected.size] ?? [undefined, 'starter'];
        const edit = (change) => {
          const [from, before] = [tab.id, tab.text];
          const isLatest = expected.get(from) === before;
          change();
          if (tab.id === from && tab.text === before) return;
          // Only a draft whose latest text was on screen may change. Any other edit makes a new one.
          expect(expected.has(tab.id) ? tab.id : 'a new one').toBe(isLatest ? from : 'a new one');
          expected.set(tab.id, tab.text);
        };
        const press = (changes) => edit(() => tab.dispatch(tab.state.update({ changes })));
        const at = pick % (tab.text.length + 1);
        if (kind === 'type' || kind === 'slip')
          [...keys].forEach((key, offset) => press({ from: at + offset, insert: key }));
        if (kind === 'slip') press({ from: at + keys.length - 1, to: at + keys.length });
        const allowed = kind === 'undo' || kind === 'redo' ? [...tab.lineage] : undefined;
        if (allowed) edit(() => ({ undo, redo })[kind](tab));
        expect(allowed ?? [tab.text]).toContain(tab.text);
        if (kind === 'open') tab.open(id, source);
        if (kind === 'link') tab.open(undefined, source);
        if (kind === 'rename' && id) tab.drafts.describe(id, { name: keys });
        if (kind === 'delete' && expected.delete(id)) tab.drafts.delete(id);
        if (kind === 'reload') tab.reload();
        const kept = draftsOn(storage).list();
        expect(new Map(kept.map((draft) => [draft.id, draft.source]))).toEqual(expected);
      }
    }),
    { seed: 13, numRuns: 100 },
  );
});

test('a draft in C keeps its language, files, arguments and input, and loses only what is damaged', () => {
  const storage = storageWith();
  const extras = { language: 'c++', files: { 'a.h': 'int a;' }, arguments: ['1', 'b c'], stdin: '7\n' };
  const id = draftsOn(storage).add({ ...writing('int main() {}'), collective: 'program', ...extras });
  expect(draftsOn(storage).find(id)).toMatchObject({ collective: 'program', ...extras });

  storage.setItem(storage.key(0), storage.getItem(storage.key(0)).replace('["1",', '[1,'));
  const { arguments: _damaged, ...sound } = extras;
  expect(draftsOn(storage).find(id)).toMatchObject({ source: 'int main() {}', ...sound });
  expect(draftsOn(storage).find(id).arguments).toBeUndefined();
});
