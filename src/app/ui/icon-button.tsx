import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, JSX } from 'react';

interface Props extends ComponentProps<'button'> {
  icon: LucideIcon;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
}

/** A button whose name shows under the pointer. */
export function IconButton({ icon: Icon, label, shortcut, ...rest }: Props): JSX.Element {
  const title = shortcut ? `${label} (${shortcut})` : label;
  return (
    <button type="button" className="quiet" aria-label={label} title={title} {...rest}>
      <Icon />
    </button>
  );
}
