import { create } from 'zustand';
import type { Theme } from '../../views/paint/theme.ts';

const STORAGE_KEY = 'collective-explorer.theme';
const darkSystem = matchMedia('(prefers-color-scheme: dark)');

function chosenTheme(): Theme['name'] {
  let stored: string | null = null;
  try {
    stored = localStorage.getItem(STORAGE_KEY);
  } catch {
    // With storage blocked, the system's theme applies.
  }
  if (stored === 'light' || stored === 'dark') return stored;
  return darkSystem.matches ? 'dark' : 'light';
}

export const useTheme = create<{ name: Theme['name'] }>(() => ({ name: chosenTheme() }));

export function toggleTheme(): void {
  const name = useTheme.getState().name === 'dark' ? 'light' : 'dark';
  useTheme.setState({ name });
  try {
    localStorage.setItem(STORAGE_KEY, name);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

export function startTheme(): void {
  const apply = (): void => document.documentElement.setAttribute('data-theme', useTheme.getState().name);
  apply();
  useTheme.subscribe(apply);
  darkSystem.addEventListener('change', () => useTheme.setState({ name: chosenTheme() }));
}
