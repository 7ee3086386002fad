import { FolderOpen } from 'lucide-react';
import { lazy, Suspense, useEffect, useState, type JSX } from 'react';

const OpenDialog = lazy(() => import('./open-dialog.tsx'));

const isEditable = (target: EventTarget | null): boolean =>
  target instanceof Element && target.closest('input, textarea, [contenteditable]') !== null;

/** Opens by a click, by a file dropped anywhere, or by a paste outside the fields. */
export function OpenButton(): JSX.Element {
  const [given, setGiven] = useState<{ input: File[] | string; at: number }>();
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const take = (event: Event, data: DataTransfer | null, text = ''): void => {
      const files = [...(data?.files ?? [])];
      const input = files.length > 0 ? files : text;
      if (!input) return;
      event.preventDefault();
      event.stopPropagation();
      void import('../write/intake.ts')
        .then(({ takeFiles, takeText }) => (files.length > 0 ? takeFiles(files) : takeText(text)))
        .then((isCode) => setGiven(isCode ? undefined : { input, at: event.timeStamp }));
    };
    addEventListener(
      'dragover',
      (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault(),
      { signal },
    );
    addEventListener('drop', (event) => take(event, event.dataTransfer), { signal, capture: true });
    addEventListener(
      'paste',
      (event) =>
        event.defaultPrevented ||
        isEditable(event.target) ||
        take(event, event.clipboardData, event.clipboardData?.getData('text')),
      { signal },
    );
    return () => listening.abort();
  }, []);

  return (
    <>
      <button
        type="button"
        className="button header-button"
        aria-label="Open"
        title="A program, a benchmark’s output, an Open MPI rules file or a scenario"
        onClick={() => setGiven({ input: '', at: 0 })}
      >
        <FolderOpen />
        <span>Open</span>
      </button>
      <Suspense>
        {given && <OpenDialog key={given.at} input={given.input} onClose={() => setGiven(undefined)} />}
      </Suspense>
    </>
  );
}
