import type { JSX } from 'react';
import type { ProgramSource } from '../../programs/custom-program.ts';
import { Tabs } from '../ui/tabs.tsx';
import { MAIN_FILE } from '../../views/program/files.ts';

export function fileTitle({ language }: ProgramSource, file: string): string {
  return file === MAIN_FILE ? `main.${language === 'c++' ? 'cpp' : 'c'}` : file;
}

interface Props {
  program: ProgramSource;
  current: string;
  onPick: (file: string) => void;
}

export function FileTabs({ program, current, onPick }: Props): JSX.Element {
  return (
    <Tabs
      label="Files"
      className="tabs file-tabs"
      names={[MAIN_FILE, ...Object.keys(program.files ?? {})]}
      current={current}
      title={(file) => fileTitle(program, file)}
      onPick={onPick}
    />
  );
}
