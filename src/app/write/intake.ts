import { create } from 'zustand';
import { PROGRAM } from '../../collectives/collective.ts';
import { decodeText } from '../../formats/text-file.ts';
import {
  findNamedCollective,
  hasMain,
  isOtherLanguage,
  otherLanguageText,
  recognizeFileName,
  recognizeText,
  type Language,
} from '../../programs/languages.ts';
import { isCompiled } from '../../scenario/choice.ts';
import { formatBytes, listed } from '../../text/phrases.ts';
import { setMode } from '../controls/editing.ts';
import { seek } from '../playback/playback.ts';
import { useStore } from '../shell/store.ts';
import { pickExtras, type Extras, type Writing } from './drafts.ts';
import { beginWriting, openDraft, openProgram, starterSource } from './programs.ts';
import { replaceProgram } from './replacing.ts';
import { draftInEntry } from './typing.ts';
import { receiver } from '../open/receiver.ts';
import { changeDrafts, drafts } from './use-drafts.ts';
import type { EditedProgram } from './use-program.ts';

/* Code that is pasted or dropped runs as what it is. It becomes a new draft, so the one before it is kept. */

/** More than a link can hold, however well it compresses. */
const MOST_BYTES = 2 ** 20;

/** What is to be said of the last paste or drop. It goes with the next change. */
export const useIntake = create<{ note?: string }>(() => ({}));
useStore.subscribe(({ scenario }, previous) => {
  if (scenario !== previous.scenario && useIntake.getState().note) useIntake.setState({}, true);
});

function tell(note: string): true {
  if (useStore.getState().display.mode !== 'write') {
    setMode('write');
    beginWriting();
  }
  useIntake.setState({ note });
  return true;
}

const storedLanguage = (language: Language): Extras['language'] =>
  language === 'javascript' ? undefined : language;

function openAsDraft(writing: Writing): void {
  const id = changeDrafts((own) => own.add(writing));
  replaceProgram(() => openDraft({ ...writing, id }));
  useIntake.setState({}, true);
  seek(Infinity);
}

function openCode(source: string, extras: Extras, name = ''): void {
  if (receiver) return receiver(source);
  const { collective: shown, standalone = false } = useStore.getState().scenario;
  if (!extras.language) return openAsDraft({ source, name, collective: shown, standalone });
  const collective = hasMain(source) ? PROGRAM : (findNamedCollective(source) ?? shown);
  return openAsDraft({ source, name, ...extras, collective, standalone: collective === PROGRAM });
}

/** Opens a text that is a program by itself, and tells whether it is one. */
export function takeText(text: string): boolean {
  const language = recognizeText(text.slice(0, MOST_BYTES));
  if (!language) return false;
  if (isOtherLanguage(language)) {
    // A benchmark's log may hold a few lines of Python too.
    const isMeantToRun = useStore.getState().display.mode === 'write' || /\bMPI(\.COMM|_COMM)/i.test(text);
    return isMeantToRun && tell(otherLanguageText(language));
  }
  if (text.length > MOST_BYTES) return tell(`A program may have ${formatBytes(MOST_BYTES)} at most.`);
  openCode(text, { language: storedLanguage(language) });
  return true;
}

/** Takes a paste that cannot be part of the program in the editor. `rest` is what it would not replace. */
export function takePaste(pasted: string, rest: string): boolean {
  const { scenario, display } = useStore.getState();
  const { language = 'javascript' } = scenario.algorithms[display.pane];
  const found = recognizeText(pasted.slice(0, MOST_BYTES));
  if (!found) return false;
  if (found === 'javascript' || isOtherLanguage(found) || language === 'javascript')
    return found !== language && takeText(pasted);
  if (rest.trim())
    return hasMain(pasted) && (hasMain(rest) || scenario.collective !== PROGRAM) && takeText(pasted);
  const collective = hasMain(pasted) ? PROGRAM : (findNamedCollective(pasted) ?? scenario.collective);
  return (found !== language || collective !== scenario.collective) && takeText(pasted);
}

/** The C program in the editor, if there is one. */
function findOpenProgram(): Writing | undefined {
  const state = useStore.getState();
  const choice = state.scenario.algorithms[state.display.pane];
  if (!isCompiled(choice)) return undefined;
  const { collective, standalone = false } = state.scenario;
  // The scenario lacks the text of a draft that is too long for a link.
  const own = drafts.find(draftInEntry(state)?.id);
  const { source = '' } = own ?? choice;
  return { collective, standalone, name: own?.name ?? '', source, ...pickExtras(own ?? choice) };
}

/** Opens dropped files as one program, and tells whether they are one. Files without `main` join the open program. */
export async function takeFiles(given: File[]): Promise<boolean> {
  const languages = given.map(({ name }) => recognizeFileName(name));
  if (languages.every((language) => !language)) return false;
  const other = languages.find(isOtherLanguage);
  const isC = languages.includes('c') || languages.includes('c++');
  if (other && !isC) return tell(otherLanguageText(other));
  if (given.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
    return tell(`A program and its files may have ${formatBytes(MOST_BYTES)} at most.`);
  const texts: [name: string, text: string][] = [];
  for (const file of given)
    try {
      texts.push([file.name, decodeText(new Uint8Array(await file.arrayBuffer()))]);
    } catch {
      return tell(`${file.name} cannot be read as text. Leave it out, or save it as UTF-8.`);
    }
  if (!isC) {
    const [name, text] = texts[languages.indexOf('javascript')];
    openCode(text, {}, name);
    return true;
  }

  const units = texts.filter(([name], index) => languages[index]?.startsWith('c') && !/\.h\w*$/.test(name));
  const [main, ...otherMains] = units.filter(([, text]) => hasMain(text));
  const isCpp = languages.includes('c++') || units.some(([, text]) => recognizeText(text) === 'c++');
  const open = !receiver && findOpenProgram();
  const algorithm = units.find(([, text]) => findNamedCollective(text));
  if (!main && open && (open.standalone || !algorithm)) {
    const files = { ...open.files, ...Object.fromEntries(texts) };
    openAsDraft({ ...open, files, language: isCpp ? 'c++' : open.language });
    return true;
  }
  const first = main ?? algorithm ?? units.at(0) ?? texts[0];
  const rest = texts.filter((some) => some !== first && !otherMains.includes(some));
  const files = rest.length > 0 ? Object.fromEntries(rest) : undefined;
  openCode(first[1], { language: isCpp ? 'c++' : 'c', files }, first[0]);
  if (otherMains.length > 0)
    tell(`A program has one main, so ${first[0]} runs without ${listed(otherMains.map(([name]) => name))}.`);
  return true;
}

/** The text stays if it may be in the new language. Otherwise a starter takes its place, and Drafts keeps it. */
export function chooseLanguage({ text, extras, change }: EditedProgram, chosen: Language): void {
  const { collective, standalone } = useStore.getState().scenario;
  const language = storedLanguage(chosen);
  const isStarter = text === starterSource(collective, extras.language);
  if (language && extras.language && !isStarter) return void change({ language });
  const found = recognizeText(text);
  if (!isStarter && (language ? found === 'c' || found === 'c++' : found === 'javascript'))
    return openCode(text, { language });
  const workload = language && standalone ? PROGRAM : collective;
  openProgram({ source: starterSource(workload, language), language, collective: workload });
  return seek(Infinity);
}
