import { parse, type Options, type Program } from 'acorn';
import { transform } from 'sucrase';

/** Drops TypeScript's types. No line moves. */
export function withoutTypes(source: string): string {
  return transform(source, { transforms: ['typescript'], disableESTransforms: true }).code;
}

export function parseModule(code: string, options?: Partial<Options>): Program {
  return parse(code, { ecmaVersion: 2023, sourceType: 'module', ...options });
}
