import type { Lesson } from './lesson.ts';
import { SavedTexts, type KeyValueStorage } from './saved-texts.ts';

/*
 * One entry a page, so two tabs never overwrite each other's work. The version is in the key, so no release
 * overwrites what another has saved.
 */
const PREFIX = 'collective-explorer.lessons.1.';
const OF_ASSIGNMENT = /^\w+\.assignment\./;

/** `shown`: the student asked for the answer. */
export type Mark = 'right' | 'shown';

/** A student's marks and programs. */
export class Progress {
  private readonly texts: SavedTexts;

  constructor(storage: () => KeyValueStorage) {
    this.texts = new SavedTexts(storage, PREFIX);
  }

  get isSaved(): boolean {
    return this.texts.isSaved;
  }

  savedMark(lesson: string, page: string): Mark | undefined {
    const text = this.texts.read(`mark.${lesson}.${page}`);
    return text === 'right' || text === 'shown' ? text : undefined;
  }

  /** A right answer stays right. */
  setMark(lesson: string, page: string, mark: Mark): void {
    if (this.savedMark(lesson, page) !== 'right') this.texts.write(`mark.${lesson}.${page}`, mark);
  }

  savedProgram(lesson: string, page: string): string | undefined {
    return this.texts.read(`program.${lesson}.${page}`);
  }

  setProgram(lesson: string, page: string, source: string): void {
    this.texts.write(`program.${lesson}.${page}`, source);
  }

  /** Each with its page. */
  listPrograms(lesson: string): [page: string, source: string][] {
    const prefix = `program.${lesson}.`;
    return this.texts
      .names()
      .filter((name) => name.startsWith(prefix))
      .toSorted()
      .map((name) => [name.slice(prefix.length), this.texts.read(name) ?? '']);
  }

  /** Where the work on an assignment is saved: where that under any of its `names` was, and else under the first. */
  findAssignmentPage(names: string[]): string {
    const known = names.map((name) => this.texts.read(`page.assignment.${name}`) ?? name);
    return known.find((page) => this.savedProgram('assignment', page) !== undefined) ?? known[0];
  }

  nameAssignmentPage(page: string, names: string[]): void {
    for (const name of names) this.texts.write(`page.assignment.${name}`, page);
  }

  /** Of a field, such as the student's name. */
  savedText(field: string): string | undefined {
    return this.texts.read(`text.${field}`);
  }

  setText(field: string, text: string): void {
    this.texts.write(`text.${field}`, text);
  }

  /** The pages that are still to do. */
  openPages({ id, pages }: Lesson): Lesson['pages'] {
    return pages.filter((page) => !this.savedMark(id, page.id));
  }

  /** Forgets the course. Work on teachers' assignments stays. */
  forget(): void {
    for (const name of this.texts.names()) if (!OF_ASSIGNMENT.test(name)) this.texts.delete(name);
  }
}
