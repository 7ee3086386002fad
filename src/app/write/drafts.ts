import { COLLECTIVE_NAMES, PROGRAM, type Workload } from '../../collectives/collective.ts';
import { SavedTexts, type KeyValueStorage } from '../../lessons/saved-texts.ts';
import type { Choice } from '../../scenario/scenario.ts';
import { CUSTOM } from '../../scenario/choice.ts';
import { programName } from '../../scenario/declarations.ts';

/** A key for each draft, so that two tabs never write over each other's. */
const PREFIX = 'collective-explorer.draft.';

/** What a program has besides its source. JavaScript has none of it. */
export type Extras = Pick<Choice, 'files' | 'arguments' | 'stdin'> & { language?: 'c' | 'c++' | undefined };

export function pickExtras({ language, files, arguments: words, stdin }: Partial<Choice>): Extras {
  return { language: language === 'javascript' ? undefined : language, files, arguments: words, stdin };
}

const areTexts = (values: unknown[]): boolean => values.every((value) => typeof value === 'string');

function readExtras({ language, files, arguments: words, stdin }: Extras): Extras {
  if (language !== 'c' && language !== 'c++') return {};
  return {
    language,
    ...(files && typeof files === 'object' && areTexts(Object.values(files)) && { files }),
    ...(Array.isArray(words) && areTexts(words) && { arguments: words }),
    ...(typeof stdin === 'string' && { stdin }),
  };
}

export interface Writing extends Extras {
  collective: Workload;
  standalone: boolean;
  source: string;
  /** Empty until it is given one. */
  name: string;
}

export interface Draft extends Writing {
  id: string;
  /** Milliseconds since 1970. */
  savedAt: number;
}

/** A draft that has been given no name goes by that of its function. */
export function shownName({ name, source }: Pick<Writing, 'name' | 'source'>): string {
  const found =
    /function\s*\*\s*(\w{1,40})/.exec(source) ??
    /^int +(main) *\(/m.exec(source) ??
    /^(?:int|void) +(\w{1,40}) *\(/m.exec(source);
  return name.trim() || (programName({ id: CUSTOM, source }) ?? found?.[1] ?? 'A program');
}

/** The programs that a user has typed. */
export class Drafts {
  private readonly texts: SavedTexts;

  constructor(storage: () => KeyValueStorage) {
    this.texts = new SavedTexts(storage, PREFIX);
  }

  get isSaved(): boolean {
    return this.texts.isSaved;
  }

  find(id: string | undefined): Draft | undefined {
    return id === undefined ? undefined : this.read(id);
  }

  /** The latest first. */
  list(): Draft[] {
    return this.texts
      .names()
      .flatMap((id) => this.find(id) ?? [])
      .toSorted((a, b) => b.savedAt - a.savedAt);
  }

  /** Gives the new draft's id. */
  add(writing: Writing): string {
    const id = `${Date.now().toString(36)}-${Math.random().toString(36).slice(2)}`;
    this.write({ ...writing, id, savedAt: Date.now() });
    return id;
  }

  /**
   * Keeps an edit of the text `before`, and gives the id of the draft that holds it. That is a new draft for text
   * that belongs to none, and a copy if another tab has changed the draft meanwhile. Only a new draft takes `name`.
   */
  edit(id: string | undefined, before: string, writing: Writing): string {
    const draft = this.find(id);
    if (!draft) return this.add(writing);
    if (draft.source !== before) return this.add({ ...writing, name: `${shownName(draft)} (copy)` });
    this.write({ ...draft, ...writing, name: draft.name, savedAt: Date.now() });
    return draft.id;
  }

  /** Leaves the text alone, which another tab may have changed. */
  describe(id: string, change: Partial<Pick<Writing, 'name' | 'standalone' | 'collective'>>): void {
    const draft = this.find(id);
    if (draft) this.write({ ...draft, ...change });
  }

  delete(id: string): void {
    this.texts.delete(id);
  }

  private read(id: string): Draft | undefined {
    try {
      const stored = JSON.parse(this.texts.read(id) ?? '') as Partial<Draft>;
      const { source, name, standalone, savedAt } = stored;
      const collective = ([...COLLECTIVE_NAMES, PROGRAM] as const).find((some) => some === stored.collective);
      if (!collective || typeof source !== 'string') return undefined;
      return {
        id,
        collective,
        standalone: standalone === true,
        source,
        ...readExtras(stored),
        name: typeof name === 'string' ? name : '',
        savedAt: Number(savedAt) || 0,
      };
    } catch {
      return undefined;
    }
  }

  private write({ id, ...stored }: Draft): void {
    this.texts.write(id, JSON.stringify({ version: 1, ...stored }));
  }
}
