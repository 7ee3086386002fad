import { X } from 'lucide-react';
import type { JSX } from 'react';
import { changeWithUndo } from '../controls/editing.ts';
import { activeLayout } from '../shell/layout.ts';
import { useStore } from '../shell/store.ts';
import { IconButton } from '../ui/icon-button.tsx';
import { OwnWords } from './own-words.tsx';

export default function AuthorNote({ text }: { text: string }): JSX.Element {
  const isBare = useStore(activeLayout) !== undefined;
  return (
    <section className="author-note" aria-label="From the link’s author">
      <span className="muted small">From the link’s author</span>
      <OwnWords text={text} />
      {!isBare && (
        <IconButton
          icon={X}
          label="Remove these words"
          onClick={() => changeWithUndo({ note: undefined }, 'The author’s words were removed.')}
        />
      )}
    </section>
  );
}
