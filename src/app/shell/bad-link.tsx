import type { JSX } from 'react';
import { wholePart } from '../../scenario/links/link.ts';
import { listed } from '../../text/phrases.ts';
import { openLink, salvage } from './address.ts';
import { dismissBadLink, useStore } from './store.ts';
import './bad-link.css';

export function BadLink(): JSX.Element | null {
  const badLink = useStore((state) => state.badLink);
  if (!badLink) return null;
  const part = wholePart(badLink.link);
  const rest = salvage(part ?? badLink.link);
  return (
    <div className="notice" role="alert">
      <p>
        <strong>This link could not be opened.</strong> {badLink.message}
      </p>
      <div className="buttons">
        {rest && (
          <button type="button" className="button primary" onClick={() => openLink(rest.link)}>
            {part
              ? 'Open what is left, with defaults for the rest'
              : `Open it without ${listed(rest.dropped, 3).slice(0, 60)}`}
          </button>
        )}
        <button type="button" className="button" onClick={dismissBadLink}>
          Go on with the scenario below
        </button>
      </div>
    </div>
  );
}
