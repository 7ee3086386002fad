import type { CollectiveName } from '../../collectives/collective.ts';
import type { Program } from '../../engine/api.ts';
import type { Algorithm, Call, Demands, Parameters } from '../algorithm.ts';

/**
 * Calls a collective from inside an algorithm, with tags of its own. The library chooses the algorithm
 * as it would for that inner call, unless `name` fixes it.
 */
export type Nested = (collective: CollectiveName, call: Call, name?: string) => Program;

export type LibraryProgram = (
  call: Call,
  parameters: Parameters,
  nested: Nested,
) => Program;

/** A program that several libraries have, with its words. */
export interface Variant extends Demands {
  summary: string;
  textbook?: Algorithm;
  program: LibraryProgram;
  phases?: Algorithm['phases'];
}
