/*
 * A reload asks for the address as it was when the reload began, and the address trails the last keys by a moment.
 * So the page leaves its true history entry in the tab's storage, and a reload starts from that.
 */

const KEY = 'collective-explorer.last-entry';

export interface Entry {
  fragment: string;
  data: unknown;
}

/** Frames share their tab's storage, so only a page that has the tab to itself may use it. */
export function leaveEntry(entry: Entry | undefined): void {
  try {
    if (entry && window === top) sessionStorage.setItem(KEY, JSON.stringify(entry));
  } catch {
    // With storage blocked or full, the address has to do.
  }
}

export function restoreEntry(): void {
  if (window !== top) return;
  try {
    const entry = JSON.parse(sessionStorage.getItem(KEY) ?? 'null') as Entry | null;
    sessionStorage.removeItem(KEY);
    const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    if (entry && navigation.type === 'reload') history.replaceState(entry.data, '', entry.fragment);
  } catch {
    // The same.
  }
}
