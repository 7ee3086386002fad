import { create } from 'zustand';
import { Drafts } from './drafts.ts';

export const drafts = new Drafts(() => localStorage);
const useRevision = create(() => 0);

function announce(): void {
  useRevision.setState((revision) => revision + 1, true);
}

addEventListener('storage', announce);
// The browser then asks before it drops what storage has refused.
addEventListener('beforeunload', (event) => drafts.isSaved || event.preventDefault());

/** Renders again whenever this tab or another changes them. */
export function useDrafts(): Drafts {
  useRevision();
  return drafts;
}

export function changeDrafts<Result>(change: (own: Drafts) => Result): Result {
  const result = change(drafts);
  announce();
  return result;
}
