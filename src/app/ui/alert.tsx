import type { JSX } from 'react';

/** Why something cannot be done, if there is a reason. */
export function Alert({ text }: { text: string | false | undefined }): JSX.Element | null {
  return text ? (
    <p className="bad" role="alert">
      {text}
    </p>
  ) : null;
}
