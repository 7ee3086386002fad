import { useEffect, useMemo, useState, type JSX } from 'react';
import { COLLECTIVES } from '../../collectives/index.ts';
import type { ReadOptions } from '../../formats/benchmarks/numbers.ts';
import type { Opened } from '../../formats/opening.ts';
import { decodeText, MOST_FILE_BYTES } from '../../formats/text-file.ts';
import { shownWorkload, type FullScenario } from '../../scenario/scenario.ts';
import { FormatError } from '../../text/errors.ts';
import { counted, formatBytes, listed } from '../../text/phrases.ts';
import { Alert } from '../ui/alert.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Option } from '../ui/option.tsx';
import { openLink } from '../shell/address.ts';
import { applyEdit } from '../controls/editing.ts';
import { setDraft, useStore } from '../shell/store.ts';
import { takeFiles, takeText } from '../write/intake.ts';
import { LogPreview } from './log-preview.tsx';
import { RulesPreview } from './rules-preview.tsx';
import { useJobAnswer } from '../runs/use-job-answer.ts';
import { useRefusal } from './use-refusal.ts';
import { forgetUnopened, keepUnopened, useUnopened } from './unopened.ts';

/** A text area is slow with more. */
const MOST_SHOWN = 200_000;
const SAMPLE = `# OSU MPI Allreduce Latency Test
# Size       Avg Latency(us)
4                       5.12
8                       5.20
…`;

function Scenarios({
  entries,
  total,
  close,
}: Extract<Opened, { kind: 'scenarios' }> & { close: () => void }): JSX.Element {
  const [problem, conclude] = useRefusal(close);
  function open(scenario: FullScenario): void {
    const mode = scenario.algorithms.length > 1 ? 'compare' : 'explore';
    const refusal = applyEdit(() => scenario, useStore.getState().scenario, { mode, pane: 0 });
    // Its program may have a draft's text, and other files.
    if (!refusal) setDraft(undefined);
    conclude(refusal);
  }
  return (
    <div>
      {entries.map((entry, index) =>
        typeof entry === 'string' ? (
          <p key={index} className="bad">
            {entry}
          </p>
        ) : (
          <Option
            key={index}
            title={`Open ${COLLECTIVES[entry.collective].title} on ${counted(entry.ranks, 'rank')}`}
            line={listed(
              entry.algorithms.map(({ id }) => id),
              4,
            )}
            onPick={() => open(entry)}
          />
        ),
      )}
      {total > entries.length && (
        <p className="muted">
          These are the first {entries.length} of {total}. The command line runs them all.
        </p>
      )}
      <Alert text={problem} />
    </div>
  );
}

function Preview({ opened, text, close }: { opened: Opened; text: string; close: () => void }): JSX.Element {
  if (opened.kind === 'log') return <LogPreview log={opened.log} text={text} close={close} />;
  if (opened.kind === 'rules')
    return <RulesPreview source={opened.source} file={opened.file} close={close} />;
  if (opened.kind === 'assignment')
    return (
      <Option
        title={opened.student === undefined ? 'Open this assignment' : 'Open this hand-in'}
        line={[opened.title, opened.student].filter(Boolean).join(', by ')}
        close={close}
        onPick={() => location.assign(opened.fragment)}
      />
    );
  if (opened.kind === 'scenarios') return <Scenarios {...opened} close={close} />;
  return (
    <Option
      title="Open this link"
      line={COLLECTIVES[shownWorkload(opened.link.scenario)].title}
      close={close}
      onPick={() => openLink(opened.link)}
    />
  );
}

export default function OpenDialog({
  input,
  onClose,
}: {
  input: File[] | string;
  onClose: () => void;
}): JSX.Element {
  const left = useUnopened.getState();
  const [files, setFiles] = useState(typeof input === 'string' ? [] : input);
  const file = files.at(0);
  const [unread, setUnread] = useState<{ file: File; cause: string }>();
  const [text, setText] = useState(typeof input === 'string' ? input || left.text : '');
  const [options, setOptions] = useState<ReadOptions>(input ? {} : left.options);
  const isTooLarge = (file?.size ?? text.length) > MOST_FILE_BYTES;

  useEffect(() => {
    if (file && file.size <= MOST_FILE_BYTES)
      file
        .arrayBuffer()
        .then((bytes) => setText(decodeText(new Uint8Array(bytes))))
        .catch((error: unknown) => {
          const cause = error instanceof FormatError ? error.message : 'Choose a file, not a folder.';
          setUnread({ file, cause });
        });
  }, [file]);
  const question = useMemo(
    () => (text.trim() && !isTooLarge ? { text, options } : undefined),
    [text, options, isTooLarge],
  );
  const { answer, error } = useJobAnswer('open', question);
  const problem =
    (isTooLarge &&
      `This is larger than the limit of ${formatBytes(MOST_FILE_BYTES)}. Keep only the runs that you need.`) ||
    (file && unread?.file === file && `${file.name} could not be read. ${unread.cause}`) ||
    (file?.size === 0 && `${file.name} is empty.`) ||
    error?.message;

  function replace(newText: string, newFiles: File[] = []): void {
    setText(newText);
    setFiles(newFiles);
    setOptions({});
  }

  async function choose(chosen: File[]): Promise<void> {
    if (await takeFiles(chosen)) close(true);
    else if (chosen.length > 0) replace('', chosen);
  }

  function close(isOpened: boolean): void {
    if (isOpened) forgetUnopened();
    else keepUnopened({ text: isTooLarge ? '' : text, options });
    onClose();
  }

  return (
    <Dialog title="Open" onClose={() => close(false)}>
      <p className="muted">
        Paste, drop or choose an MPI program in C or C++, the output of the OSU or Intel MPI benchmarks or of
        nccl-tests, a table of size and time, an Open MPI rules file, a scenario, or an assignment. Nothing
        leaves your browser.
      </p>
      <textarea
        aria-label="Text to read"
        placeholder={SAMPLE}
        rows={6}
        spellCheck={false}
        wrap="off"
        readOnly={text.length > MOST_SHOWN}
        value={text.slice(0, MOST_SHOWN)}
        onChange={({ target }) => replace(target.value)}
        onPaste={(event) => {
          if (!takeText(event.clipboardData.getData('text'))) return;
          event.preventDefault();
          close(true);
        }}
      />
      <input
        type="file"
        aria-label="File to read"
        multiple
        onChange={({ target }) => void choose([...(target.files ?? [])])}
      />
      {files.length > 1 && (
        <p className="doubtful">
          This is {files[0].name} alone. Open the other files after it, one at a time.
        </p>
      )}
      <Alert text={problem} />
      {error?.field === 'decimalMark' && (
        <div className="buttons">
          <button type="button" className="button" onClick={() => setOptions({ decimalMark: ',' })}>
            The comma is the decimal mark
          </button>
          <button type="button" className="button" onClick={() => setOptions({ decimalMark: '.' })}>
            The point is the decimal mark
          </button>
        </div>
      )}
      {question && !answer && !error && <progress aria-label="Reading" />}
      {answer && <Preview opened={answer} text={text} close={() => close(true)} />}
    </Dialog>
  );
}
