import { FilePlus, Trash2 } from 'lucide-react';
import { useState, type JSX } from 'react';
import type { ProgramSource } from '../../programs/custom-program.ts';
import { joinArguments, splitArguments } from '../../programs/command-line.ts';
import { Popover } from '../ui/popover.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { FileTabs, fileTitle } from './file-tabs.tsx';
import { MAIN_FILE } from '../../views/program/files.ts';

interface Props {
  program: ProgramSource;
  change: (change: Pick<ProgramSource, 'files' | 'arguments' | 'stdin'>) => void;
}

function ArgumentsField({ program, change }: Props): JSX.Element {
  const [typed, setTyped] = useState('');
  const given = joinArguments(program.arguments ?? []);
  return (
    <TextInput
      id="program-arguments"
      title="What follows the program’s name on the command line"
      placeholder="none"
      value={joinArguments(splitArguments(typed)) === given ? typed : given}
      onType={(text) => {
        setTyped(text);
        const words = splitArguments(text);
        change({ arguments: words.length > 0 ? words : undefined });
      }}
    />
  );
}

function InputButton({ program: { stdin = '' }, change }: Props): JSX.Element {
  const trigger = (
    <button type="button" className="quiet">
      Input{stdin && ' (set)'}
    </button>
  );
  return (
    <Popover label="Standard input" align="end" trigger={trigger}>
      {() => (
        <label className="launch-form">
          Standard input, which rank 0 reads
          <textarea
            className="control"
            rows={6}
            spellCheck={false}
            value={stdin}
            onChange={({ target }) => change({ stdin: target.value || undefined })}
          />
        </label>
      )}
    </Popover>
  );
}

function NewFileForm({ taken, onAdd }: { taken: string[]; onAdd: (name: string) => void }): JSX.Element {
  const [typed, setTyped] = useState('');
  const name = typed.trim();
  const isWellFormed = /^[\w-][\w.+-]*$/.test(name);
  const problem = taken.includes(name)
    ? 'There is a file of this name.'
    : name && !isWellFormed
      ? 'Use letters, digits, dots, dashes and underscores.'
      : undefined;
  return (
    <form
      className="launch-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (name && !problem) onAdd(name);
      }}
    >
      <TextInput
        aria-label="Name of the file"
        placeholder="util.h"
        value={typed}
        problem={problem}
        onType={setTyped}
      />
      <p className={problem ? 'bad' : 'muted'}>{problem ?? 'Or drop files anywhere on the page.'}</p>
      <button type="submit" className="button" disabled={!name || problem !== undefined}>
        Add
      </button>
    </form>
  );
}

/** A C program's files, and what a whole one is started with. */
export function LaunchBar({
  file,
  onPick,
  isWhole,
  ...props
}: Props & { file: string; onPick: (file: string) => void; isWhole: boolean }): JSX.Element {
  const { program, change } = props;
  const { files = {} } = program;
  const adds = (
    <button type="button" className="quiet" aria-label="Add a file" title="Add a file">
      <FilePlus />
    </button>
  );
  function remove(): void {
    if (files[file].trim() && !confirm(`Delete ${file}?`)) return;
    const others = Object.entries(files).filter(([name]) => name !== file);
    change({ files: others.length > 0 ? Object.fromEntries(others) : undefined });
  }
  return (
    <div className="launch-bar">
      <FileTabs program={program} current={file} onPick={onPick} />
      <Popover label="Add a file" trigger={adds}>
        {(close) => (
          <NewFileForm
            taken={[fileTitle(program, MAIN_FILE), ...Object.keys(files)]}
            onAdd={(name) => {
              change({ files: { ...files, [name]: '' } });
              onPick(name);
              close();
            }}
          />
        )}
      </Popover>
      {file !== MAIN_FILE && (
        <button type="button" className="quiet" aria-label={`Delete ${file}`} onClick={remove}>
          <Trash2 />
        </button>
      )}
      {isWhole && (
        <label htmlFor="program-arguments">
          <span className="muted">Arguments</span> <ArgumentsField {...props} />
        </label>
      )}
      {isWhole && <InputButton {...props} />}
    </div>
  );
}
