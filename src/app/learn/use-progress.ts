import { create } from 'zustand';
import { Progress } from '../../lessons/progress.ts';

export const progress = new Progress(() => localStorage);
const useRevision = create(() => 0);

function announce(): void {
  useRevision.setState((revision) => revision + 1, true);
}

addEventListener('storage', announce);
// What storage has refused would be lost with the page.
addEventListener('beforeunload', (event) => progress.isSaved || event.preventDefault());

/** Renders again whenever this tab or another changes it. */
export function useProgress(): Progress {
  useRevision();
  return progress;
}

export function changeProgress(change: (own: Progress) => void): void {
  change(progress);
  announce();
}
