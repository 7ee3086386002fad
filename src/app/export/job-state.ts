import { create } from 'zustand';

/** The one export under way, or why the last one failed. It goes on when the menu closes. */
export const useJob = create<{
  running?: { label: string; share?: number; cancel: () => void };
  error?: string;
}>(() => ({}));

export function clearJob(): void {
  useJob.setState({}, true);
}
