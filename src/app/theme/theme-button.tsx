import { Moon, Sun } from 'lucide-react';
import type { JSX } from 'react';
import { toggleTheme, useTheme } from './theme.ts';

export function ThemeButton(): JSX.Element {
  const dark = useTheme(({ name }) => name === 'dark');
  const label = dark ? 'Light theme' : 'Dark theme';
  return (
    <button type="button" className="quiet" aria-label={label} title={label} onClick={toggleTheme}>
      {dark ? <Sun /> : <Moon />}
    </button>
  );
}
