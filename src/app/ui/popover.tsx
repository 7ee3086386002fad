import {
  cloneElement,
  Suspense,
  useId,
  useState,
  useTransition,
  type ComponentProps,
  type JSX,
  type ReactElement,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import './popover.css';

interface Props {
  /** The button that opens it. */
  trigger: ReactElement<ComponentProps<'button'>>;
  label: string;
  align?: 'start' | 'end';
  children: (close: () => void) => ReactNode;
}

/** In pixels. With less room below its button, and more above, a popover opens upwards. */
const ROOM_WANTED = 320;

/** The browser moves the focus in and back, and closes it on a click outside or on its button. */
function show(panel: HTMLElement, opener: HTMLElement): void {
  const { top, bottom } = opener.getBoundingClientRect();
  panel.dataset.side = innerHeight - bottom < Math.min(top, ROOM_WANTED) ? 'top' : 'bottom';
  panel.showPopover({ source: opener });
  panel.addEventListener('focusout', ({ relatedTarget: next }) => {
    if (next instanceof Node && next !== opener && !panel.contains(next)) panel.hidePopover();
  });
  // A search field would take the key to clear itself.
  panel.addEventListener('keydown', ({ key }) => key === 'Escape' && panel.hidePopover());
}

export function Popover({ trigger, label, align = 'start', children }: Props): JSX.Element {
  const id = useId();
  const [opener, setOpener] = useState<HTMLElement>();
  const [isOpening, startTransition] = useTransition();
  const showOnce = (panel: HTMLElement | null): void => {
    if (panel && opener && !panel.dataset.side) show(panel, opener);
  };
  const panel = opener && (
    <dialog
      id={id}
      ref={showOnce}
      popover="auto"
      className="popover"
      data-align={align}
      aria-label={label}
      onToggle={({ target, currentTarget, newState }) => {
        if (target === currentTarget && newState === 'closed') setOpener(undefined);
      }}
    >
      {children(() => document.querySelector<HTMLElement>(`#${id}`)?.hidePopover())}
    </dialog>
  );
  return (
    <>
      {cloneElement(trigger, {
        'aria-haspopup': 'dialog',
        'aria-expanded': opener !== undefined,
        'aria-busy': isOpening,
        popoverTarget: id,
        // Outside a transition, React holds back for 300 ms whatever it had to wait for.
        onClick: ({ currentTarget }) => opener ?? startTransition(() => setOpener(currentTarget)),
      })}
      <Suspense>{createPortal(panel, document.body)}</Suspense>
    </>
  );
}
