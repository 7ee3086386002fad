import type { Lesson } from './lesson.ts';

/*
 * One entry a page, so two tabs never overwrite each other's work. The version is in the key, so no release
 * overwrites what another has saved.
 */
const PREFIX = 'collective-explorer.lessons.1.';
const OF_ASSIGNMENT = /^\w+\.assignment\./;

/** `shown`: the student asked for the answer. */
export type Mark = 'right' | 'shown';
export type KeyValueStorage = Pick<Storage, 'length' | 'key' | 'getItem' | 'setItem' | 'removeItem'>;

/** A student's marks and programs. What storage refuses is kept until the page is closed. */
export class Progress {
  private readonly unsaved = new Map<string, string>();
  private readonly storage: () => KeyValueStorage;

  /** Where storage is blocked, even asking for it throws. */
  constructor(storage: () => KeyValueStorage) {
    this.storage = storage;
  }

  get isSaved(): boolean {
    return this.unsaved.size === 0;
  }

  savedMark(lesson: string, page: string): Mark | undefined {
    const text = this.read(`mark.${lesson}.${page}`);
    return text === 'right' || text === 'shown' ? text : undefined;
  }

  /** A right answer stays right. */
  setMark(lesson: string, page: string, mark: Mark): void {
    if (this.savedMark(lesson, page) !== 'right') this.write(`mark.${lesson}.${page}`, mark);
  }

  savedProgram(lesson: string, page: string): string | undefined {
    return this.read(`program.${lesson}.${page}`);
  }

  setProgram(lesson: string, page: string, source: string): void {
    this.write(`program.${lesson}.${page}`, source);
  }

  /** Each with its page. */
  listPrograms(lesson: string): [page: string, source: string][] {
    const prefix = `program.${lesson}.`;
    return [...new Set([...this.unsaved.keys(), ...this.storedNames()])]
      .filter((name) => name.startsWith(prefix))
      .toSorted()
      .map((name) => [name.slice(prefix.length), this.read(name) ?? '']);
  }

  /** Where the work on an assignment is saved: where that under any of its `names` was, and else under the first. */
  findAssignmentPage(names: string[]): string {
    const known = names.map((name) => this.read(`page.assignment.${name}`) ?? name);
    return known.find((page) => this.savedProgram('assignment', page) !== undefined) ?? known[0];
  }

  nameAssignmentPage(page: string, names: string[]): void {
    for (const name of names) this.write(`page.assignment.${name}`, page);
  }

  /** Of a field, such as the student's name. */
  savedText(field: string): string | undefined {
    return this.read(`text.${field}`);
  }

  setText(field: string, text: string): void {
    this.write(`text.${field}`, text);
  }

  /** The pages that are still to do. */
  openPages({ id, pages }: Lesson): Lesson['pages'] {
    return pages.filter((page) => !this.savedMark(id, page.id));
  }

  /** Forgets the course. Work on teachers' assignments stays. */
  forget(): void {
    for (const name of this.unsaved.keys()) if (!OF_ASSIGNMENT.test(name)) this.unsaved.delete(name);
    for (const name of this.storedNames())
      if (!OF_ASSIGNMENT.test(name)) this.storage().removeItem(PREFIX + name);
  }

  private storedNames(): string[] {
    try {
      const storage = this.storage();
      return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => key.slice(PREFIX.length));
    } catch {
      return [];
    }
  }

  private read(name: string): string | undefined {
    try {
      return this.unsaved.get(name) ?? this.storage().getItem(PREFIX + name) ?? undefined;
    } catch {
      return undefined;
    }
  }

  private write(name: string, text: string): void {
    this.unsaved.set(name, text);
    for (const [waiting, value] of this.unsaved)
      try {
        this.storage().setItem(PREFIX + waiting, value);
        this.unsaved.delete(waiting);
      } catch {
        // It is tried again with the next write.
      }
  }
}
