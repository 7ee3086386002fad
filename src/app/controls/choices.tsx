import { useState, type JSX, type KeyboardEvent } from 'react';
import { algorithmsFor } from '../../algorithms/registry.ts';
import { SELECTOR_TITLES } from '../../libraries/registry.ts';
import type { FullScenario } from '../../scenario/scenario.ts';
import type { CatalogueEntry } from '../../simulation/catalogue.ts';
import { Option } from '../ui/option.tsx';
import { TextInput } from '../ui/text-input.tsx';
import { useCatalogue } from './use-catalogue.ts';

interface MenuChoice {
  id: string;
  title: string;
  line: string;
}

function plain(text: string): string {
  return text.toLowerCase().replaceAll(/[-_:]/g, ' ');
}

/** Every word must be found. A number finds only the library's own number for an algorithm. */
function matches(query: string, texts: (string | undefined)[], number?: number): boolean {
  const haystack = plain(texts.join(' '));
  return plain(query)
    .split(/\s+/)
    .every((word) => (/^\d+$/.test(word) ? Number(word) === number : haystack.includes(word)));
}

function isNamed({ id, title }: MenuChoice, query: string): boolean {
  return [id, title].some((name) => plain(name) === plain(query).trim());
}

const MOVES = new Map([
  ['ArrowDown', 1],
  ['ArrowUp', -1],
]);

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const move = MOVES.get(event.key);
  if (!move) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('input, button')];
  stops[stops.findIndex((stop) => stop === event.target) + move]?.focus();
}

function libraryOption({ id, kind, number, summary }: CatalogueEntry): MenuChoice {
  if (kind === 'selector') return { id, title: SELECTOR_TITLES[id], line: summary };
  return { id, title: number === undefined ? id : `${id} · algorithm ${number}`, line: summary };
}

export default function Choices({
  scenario,
  chosen,
  onPick,
}: {
  scenario: FullScenario;
  chosen?: string;
  onPick: (id: string) => void;
}): JSX.Element {
  const [query, setQuery] = useState('');
  const catalogue = useCatalogue(true);
  const entries =
    typeof catalogue === 'object'
      ? catalogue.filter(({ collective }) => collective === scenario.collective)
      : [];
  const found = entries.filter(({ id, library, textbook, number }) =>
    matches(query, [id, library, textbook, 'algorithm'], number),
  );
  const variants = entries.filter(({ kind }) => kind === 'variant').length;
  const sections: [string, MenuChoice[]][] = [
    [
      'Textbook',
      algorithmsFor(scenario.collective)
        .filter(({ id, title }) => matches(query, [id, title]))
        .map(({ id, title, wins }) => ({ id, title, line: wins })),
    ],
    ['What my library picks', found.filter(({ kind }) => kind === 'selector').map(libraryOption)],
    [
      'Library variants',
      query.trim() ? found.filter(({ kind }) => kind === 'variant').map(libraryOption) : [],
    ],
  ];
  const shown = sections.filter(([, options]) => options.length > 0);
  const choices = shown.flatMap(([, options]) => options);

  return (
    <div className="picker" role="presentation" onKeyDown={moveFocus}>
      <TextInput
        type="search"
        aria-label="Search algorithms"
        placeholder={variants > 0 ? `Search ${variants} library variants by name or number` : 'Search'}
        value={query}
        onType={setQuery}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || !query.trim() || shown.length === 0) return;
          // The focus goes back to the button, which the same key would press.
          event.preventDefault();
          onPick((choices.find((choice) => isNamed(choice, query)) ?? choices[0]).id);
        }}
      />
      <div className="picker-list">
        {shown.map(([heading, options]) => (
          <section key={heading} aria-label={heading}>
            <h3>{heading}</h3>
            {options.map(({ id, title, line }) => (
              <Option
                key={id}
                title={title}
                line={line}
                isCurrent={id === chosen}
                onPick={() => onPick(id)}
              />
            ))}
          </section>
        ))}
        {catalogue === 'failed' && (
          <p className="muted">
            The libraries could not be loaded. Check the connection and reload the page.
          </p>
        )}
        {shown.length === 0 && (
          <p className="muted">
            Nothing matches for {scenario.collective}. Try another collective, or “openmpi”, “ring” or a
            number.
          </p>
        )}
      </div>
    </div>
  );
}
