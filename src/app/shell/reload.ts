/* What a page leaves in its tab's storage, for the page that a reload puts in its place. */

const PREFIX = 'collective-explorer.';
const ENTRY = 'last-entry';

export interface Entry {
  fragment: string;
  data: unknown;
}

/** Frames share their tab's storage, so only a page that has the tab to itself may use it. */
export function leaveInTab(name: string, value: unknown): void {
  try {
    if (window === top) sessionStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // With storage blocked or full, the address and the drafts have to do.
  }
}

export function findInTab(name: string): unknown {
  try {
    return window === top ? JSON.parse(sessionStorage.getItem(PREFIX + name) ?? '') : undefined;
  } catch {
    return undefined;
  }
}

/** A reload asks for the address as it was when the reload began, and the address trails the last keys by a moment. */
export function leaveEntry(entry: Entry | undefined): void {
  if (entry) leaveInTab(ENTRY, entry);
}

export function restoreEntry(): void {
  const entry = findInTab(ENTRY) as Entry | null | undefined;
  if (!entry) return;
  leaveInTab(ENTRY, null);
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (navigation?.type === 'reload') history.replaceState(entry.data, '', entry.fragment);
}
