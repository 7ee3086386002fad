import { useSyncExternalStore } from 'react';

/** Where the style sheets put a page's columns one under the other. */
const phone = matchMedia('(width < 820px)');

function subscribe(onChange: () => void): () => void {
  phone.addEventListener('change', onChange);
  return () => phone.removeEventListener('change', onChange);
}

export function useIsPhone(): boolean {
  return useSyncExternalStore(subscribe, () => phone.matches);
}
