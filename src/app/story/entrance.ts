/* Who is shown the story, and its addresses. This is all of it that a visit to the explorer loads. */

const PREFIX = 'collective-explorer.';
export const VISITED_KEY = `${PREFIX}visited`;

/** Without an id, the story's start. */
export function chapterLink(id?: string): string {
  return id ? `#story=${id}` : '#story';
}

/** The id that a fragment names, empty for the start. Undefined if it is not a link to the story. */
export function linkedChapter(fragment: string): string | undefined {
  return /^#story(?:=|$)([^&]*)/.exec(fragment)?.[1];
}

/** Anything stored, such as a draft or a lesson's mark, shows an earlier visit. */
export function isFirstVisit(): boolean {
  try {
    return !Object.keys(localStorage).some((key) => key.startsWith(PREFIX));
  } catch {
    return true;
  }
}

export function noteVisit(): void {
  try {
    localStorage.setItem(VISITED_KEY, '1');
  } catch {
    // With storage blocked, every visit is the first.
  }
}
