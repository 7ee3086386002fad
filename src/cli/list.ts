import type { Command } from 'commander';
import { catalogue, type CatalogueEntry } from '../simulation/catalogue.ts';
import type { Options } from './scenario-command.ts';
import { print, table } from './terminal.ts';

function catalogueReport(entries: readonly CatalogueEntry[]): string {
  const rows = entries.map(({ collective, id, parameters, wins, summary }) => [
    collective,
    id,
    Object.keys(parameters).join(' '),
    wins ?? summary,
  ]);
  return table([['collective', 'id', 'parameters', 'about'], ...rows]);
}

export function addList(program: Command): void {
  program
    .command('list')
    .description('show the catalogue of algorithms')
    .option('--json', 'print it as JSON')
    .action(({ json }: Options) => print(json ? JSON.stringify(catalogue) : catalogueReport(catalogue)));
}
