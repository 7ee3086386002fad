import { useEffect, useState } from 'react';
import type { CatalogueEntry } from '../../simulation/catalogue.ts';
import { firstPicture } from '../stage/first-picture.ts';

/** The catalogue with all libraries in it, loaded once it is `wanted`. */
export function useCatalogue(wanted: boolean): readonly CatalogueEntry[] | 'failed' | undefined {
  const [entries, setEntries] = useState<readonly CatalogueEntry[] | 'failed'>();
  useEffect(() => {
    if (wanted)
      firstPicture
        .then(() => import('../../simulation/catalogue.ts'))
        .then(
          ({ catalogue }) => setEntries(catalogue),
          () => setEntries('failed'),
        );
  }, [wanted]);
  return entries;
}
