import { ChevronDown, Trash2 } from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import { algorithmsFor } from '../../algorithms/registry.ts';
import { COLLECTIVES } from '../../collectives/index.ts';
import { C_GALLERY } from '../../lessons/c-bugs.ts';
import { C_PROGRAMS, CPP_PROGRAM } from '../../lessons/c-programs.ts';
import { GALLERY } from '../../lessons/gallery.ts';
import { TRAINING_EXAMPLES, trainingScenario } from '../../lessons/training.ts';
import { API_HELP, type HelpScope } from '../../programs/javascript/help.ts';
import { STARTERS } from '../../programs/javascript/starters.ts';
import { LANGUAGES } from '../../programs/languages.ts';
import { counted } from '../../text/phrases.ts';
import { Option } from '../ui/option.tsx';
import { Popover } from '../ui/popover.tsx';
import { openBug } from '../findings/bug-note.tsx';
import { seek } from '../playback/playback.ts';
import { useStore } from '../shell/store.ts';
import { shownName, type Draft, type Extras } from './drafts.ts';
import { editCopy, openDraft, openProgram, openScenario, starterSource } from './programs.ts';
import { forgetReplacements, replaceProgram } from './replacing.ts';
import { changeDrafts, useDrafts } from './use-drafts.ts';

const SCOPES: Record<HelpScope, string> = {
  call: 'What a program is given',
  global: 'Operations and helpers',
  span: 'On a buffer, or a part of one',
  communicator: 'On world, or a split of it',
  request: 'On a request',
};

const DECLARATIONS = {
  '// @name Two trees': 'Names it in legends, rankings and exports.',
  '// @requires power of two':
    'Check skips other rank counts. There are also even, square, multiple of 3, at least 2 and at most 8.',
  '// @parameter depth = 2': 'Gets a field, and comes in the second argument: function* f(call, { depth }).',
};

function ApiSection({ heading, entries }: { heading: string; entries: string[][] }): JSX.Element {
  return (
    <section className="api">
      <h3>{heading}</h3>
      {entries.map(([code, sentence]) => (
        <p key={code}>
          <code>{code}</code> {sentence}
        </p>
      ))}
    </section>
  );
}

function Menu({
  label,
  children,
}: {
  label: string;
  children: (close: () => void) => ReactNode;
}): JSX.Element {
  const trigger = (
    <button type="button" className="quiet">
      {label} <ChevronDown />
    </button>
  );
  return (
    <Popover label={label} trigger={trigger}>
      {(close) => <div className="picker">{children(close)}</div>}
    </Popover>
  );
}

function draftTitle(draft: Draft): string {
  const title = `${shownName(draft)} · ${COLLECTIVES[draft.collective].title}`;
  return draft.language ? `${title} in ${LANGUAGES[draft.language]}` : title;
}

function DraftList({ current, close }: { current: string | undefined; close: () => void }): JSX.Element {
  const drafts = useDrafts().list();
  if (drafts.length === 0) return <p>Whatever you type is kept here, in this browser.</p>;
  return (
    <>
      {drafts.map((draft) => (
        <div key={draft.id} className="draft">
          <Option
            title={draftTitle(draft)}
            line={`${counted(draft.source.trim().split('\n').length, 'line')}, ${new Date(draft.savedAt).toLocaleString()}`}
            isCurrent={draft.id === current}
            onPick={() => {
              forgetReplacements();
              openDraft(draft);
            }}
            close={close}
          />
          <button
            type="button"
            className="quiet"
            aria-label={`Delete ${draftTitle(draft)}`}
            onClick={() => {
              if (confirm(`Delete the draft ${draftTitle(draft)}?`))
                changeDrafts((own) => own.delete(draft.id));
            }}
          >
            <Trash2 />
          </button>
        </div>
      ))}
    </>
  );
}

function WholePrograms({ close }: { close: () => void }): JSX.Element {
  return (
    <>
      <h3>A whole program in C or C++</h3>
      {[...C_PROGRAMS, CPP_PROGRAM].map(({ title, line, ...code }) => (
        <Option
          key={title}
          title={title}
          line={line}
          close={close}
          onPick={() => {
            openProgram({ ...code, collective: 'program' });
            seek(Infinity);
          }}
        />
      ))}
    </>
  );
}

export function Menus({
  current,
  language,
}: {
  current: string | undefined;
  language: Extras['language'];
}): JSX.Element {
  const collective = useStore((state) => state.scenario.collective);
  return (
    <>
      <Menu label="Start from">
        {(close) => (
          <>
            {collective !== 'program' && (
              <Option
                title={`The starter for ${collective}`}
                line="The plainest program that is correct."
                close={close}
                onPick={() => openProgram({ source: starterSource(collective, language), language })}
              />
            )}
            {language && <WholePrograms close={close} />}
            {language && <h3>In JavaScript</h3>}
            <Option
              title="A small MPI program"
              line="Messages and collectives in any order, with no result to verify."
              close={close}
              onPick={() => openProgram({ source: STARTERS.program, collective: 'program' })}
            />
            {collective !== 'program' && (
              <h3>A copy of a textbook algorithm{language && ', in JavaScript'}</h3>
            )}
            {algorithmsFor(collective).map((algorithm) => (
              <Option
                key={algorithm.id}
                title={algorithm.title}
                close={close}
                onPick={() => void editCopy(algorithm)}
              />
            ))}
            {!language && <WholePrograms close={close} />}
            <h3>Training on GPUs{language && ', in JavaScript'}</h3>
            {TRAINING_EXAMPLES.map((example) => (
              <Option
                key={example.title}
                title={example.title}
                line={example.sentence}
                close={close}
                onPick={() => {
                  replaceProgram(() => openScenario(trainingScenario(example), { view: 'timeline' }));
                  seek(Infinity);
                }}
              />
            ))}
          </>
        )}
      </Menu>
      <Menu label="Drafts">{(close) => <DraftList current={current} close={close} />}</Menu>
      <Menu label="Classic bugs">
        {(close) =>
          (language ? C_GALLERY : GALLERY).map((bug) => (
            <Option
              key={bug.id}
              title={bug.title}
              line={bug.sentence}
              close={close}
              onPick={() => openBug(bug, false)}
            />
          ))
        }
      </Menu>
      {!language && (
        <Menu label="API">
          {() => (
            <>
              {Object.entries(SCOPES).map(([scope, heading]) => (
                <ApiSection
                  key={scope}
                  heading={heading}
                  entries={API_HELP.filter((entry) => entry.scope === scope).map(
                    ({ signature, sentence }) => [signature, sentence],
                  )}
                />
              ))}
              <ApiSection heading="What a program may declare" entries={Object.entries(DECLARATIONS)} />
            </>
          )}
        </Menu>
      )}
    </>
  );
}
