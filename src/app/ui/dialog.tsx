import { X } from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import './dialog.css';

function show(dialog: HTMLDialogElement | null): void {
  if (!dialog || dialog.open) return;
  dialog.showModal();
  // The browser picks Close, which the first space of a typed name would press.
  dialog.querySelector<HTMLElement>('input:read-write')?.focus();
}

/** A modal window, open for as long as it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): JSX.Element {
  return (
    <dialog className="dialog card" ref={show} aria-label={title} onClose={onClose}>
      <div className="dialog-title">
        <h2>{title}</h2>
        <button
          type="button"
          className="quiet"
          aria-label="Close"
          onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}
        >
          <X />
        </button>
      </div>
      {children}
    </dialog>
  );
}
