import {
  Suspense,
  useId,
  useRef,
  useState,
  useTransition,
  type ComponentProps,
  type JSX,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
} from 'react';
import { createPortal } from 'react-dom';
import { canRetype, retype } from './early-keys.ts';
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
  /** Set from the click until it opens, unless the focus moves on meanwhile. It then stays closed. */
  const earlyKeys = useRef<string[]>(undefined);
  const showOnce = (panel: HTMLElement | null): void => {
    const keys = earlyKeys.current;
    if (!panel || !opener || panel.dataset.side) return;
    earlyKeys.current = undefined;
    if (!keys) return setOpener(undefined);
    show(panel, opener);
    // Once React has finished, so that it renders after each key.
    queueMicrotask(() => keys.forEach(retype));
  };

  const open = ({ currentTarget }: MouseEvent<HTMLElement>): void => {
    if (opener) return;
    // Safari gives a button no focus when it is clicked.
    currentTarget.focus();
    earlyKeys.current ??= [];
    // Outside a transition, React holds back for 300 ms whatever it had to wait for.
    startTransition(() => setOpener(currentTarget));
  };
  const holdKey = (event: KeyboardEvent): void => {
    if (!earlyKeys.current || !canRetype(event.nativeEvent)) return;
    event.preventDefault();
    earlyKeys.current.push(event.key);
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
      <trigger.type
        {...trigger.props}
        aria-haspopup="dialog"
        aria-expanded={opener !== undefined}
        aria-busy={isOpening}
        popoverTarget={id}
        onClick={open}
        onKeyDown={holdKey}
        onBlur={() => (earlyKeys.current = undefined)}
      />
      <Suspense>{createPortal(panel, document.body)}</Suspense>
    </>
  );
}
