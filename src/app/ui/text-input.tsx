import { useRef, type ComponentProps, type JSX } from 'react';

interface Props extends Omit<ComponentProps<'input'>, 'onChange' | 'value'> {
  value: string;
  /** Why the text is refused. The caller keeps the text, and shows the reason. */
  problem?: string | undefined;
  /**
   * `isFirst`: this key is the first since the field took the focus. A caller that applies the text as it is typed
   * notes its state then, and reads every later text against that state.
   */
  onType: (text: string, isFirst: boolean) => void;
  /** Gives up a refused text. */
  onDiscard?: () => void;
}

/** Every field of one line in the page. */
export function TextInput({ problem, onType, onDiscard, onBlur, onKeyDown, ...rest }: Props): JSX.Element {
  const hasTyped = useRef(false);
  return (
    <input
      type="text"
      className={problem ? 'control invalid' : 'control'}
      autoComplete="off"
      autoCapitalize="off"
      spellCheck={false}
      aria-invalid={problem !== undefined}
      {...rest}
      onChange={({ target }) => {
        onType(target.value, !hasTyped.current);
        hasTyped.current = true;
      }}
      onBlur={(event) => {
        hasTyped.current = false;
        onBlur?.(event);
      }}
      onKeyDown={(event) => {
        // In a popover or a dialog, Escape closes that, and the text waits for the user's return.
        if (event.key === 'Escape' && problem && !event.currentTarget.closest('dialog')) onDiscard?.();
        onKeyDown?.(event);
      }}
    />
  );
}
