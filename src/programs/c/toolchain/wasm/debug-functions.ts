import { encodeSite } from '../layout.ts';
import type { DefinedFunction } from '../program.ts';
import { Reader } from './bytes.ts';
import type { LineTables } from './debug-lines.ts';
import type { LinkedModule } from './linked-module.ts';

const TAG = {
  array: 0x01,
  parameter: 0x05,
  pointer: 0x0f,
  reference: 0x10,
  functionType: 0x15,
  const: 0x26,
  function: 0x2e,
  rvalueReference: 0x42,
};
const AT = { name: 0x03, lineTable: 0x10, address: 0x11, file: 0x3a, line: 0x3b, type: 0x49 };
const FIXED_FORM_BYTES: Record<number, number> = {
  0x01: 4,
  0x05: 2,
  0x06: 4,
  0x07: 8,
  0x0b: 1,
  0x0c: 1,
  0x0e: 4,
  0x10: 4,
  0x13: 4,
  0x17: 4,
  0x19: 0,
};
const FORM = {
  block2: 0x03,
  block4: 0x04,
  block: 0x09,
  block1: 0x0a,
  signed: 0x0d,
  unsigned: 0x0f,
  expression: 0x18,
};

interface Entry {
  tag: number;
  /** A name is an offset into `.debug_str`, and a type is one into the unit. */
  values: Partial<Record<number, number>>;
  children: Entry[];
}

interface Abbreviation {
  tag: number;
  hasChildren: boolean;
  fields: [attribute: number, form: number][];
}

interface DebugFunction extends Pick<DefinedFunction, 'name' | 'returns' | 'parameters'> {
  address: number;
  site: number;
}

function readAbbreviations(reader: Reader): Map<number, Abbreviation> {
  const byCode = new Map<number, Abbreviation>();
  for (let code; (code = reader.unsigned());) {
    const abbreviation: Abbreviation = {
      tag: reader.unsigned(),
      hasChildren: reader.byte() === 1,
      fields: [],
    };
    for (let attribute; (attribute = reader.unsigned());)
      abbreviation.fields.push([attribute, reader.unsigned()]);
    reader.byte();
    byCode.set(code, abbreviation);
  }
  return byCode;
}

function readValue(reader: Reader, form: number): number {
  if (form in FIXED_FORM_BYTES) return reader.fixed(FIXED_FORM_BYTES[form]);
  if (form === FORM.signed || form === FORM.unsigned) return reader.unsigned();
  if (form === FORM.block || form === FORM.expression) return reader.take(reader.unsigned()).length;
  const lengthBytes = { [FORM.block1]: 1, [FORM.block2]: 2, [FORM.block4]: 4 }[form];
  if (!lengthBytes) throw new Error(`The debug information has the unknown form ${form}.`);
  return reader.take(reader.fixed(lengthBytes)).length;
}

/** The entries of one compilation unit, by offset. The first is the unit's own. */
function readUnit(unit: Reader, abbreviationSection: Uint8Array): Map<number, Entry> {
  unit.take(6);
  const abbreviations = readAbbreviations(new Reader(abbreviationSection, unit.fixed(4)));
  unit.byte();
  const entries = new Map<number, Entry>();
  const parents: Entry[] = [];
  while (!unit.isDone) {
    const offset = unit.at;
    const abbreviation = abbreviations.get(unit.unsigned());
    if (!abbreviation) {
      parents.pop();
      continue;
    }
    const entry: Entry = { tag: abbreviation.tag, values: {}, children: [] };
    for (const [attribute, form] of abbreviation.fields) entry.values[attribute] = readValue(unit, form);
    entries.set(offset, entry);
    parents.at(-1)?.children.push(entry);
    if (abbreviation.hasChildren) parents.push(entry);
  }
  return entries;
}

/** The functions that the user's files define, from the `.debug_info` section of DWARF 4. Methods have no name there. */
export function readFunctions(linked: LinkedModule, fileIndices: LineTables['fileIndices']): DebugFunction[] {
  const readName = ({ values }: Entry): string => {
    const offset = values[AT.name];
    return offset === undefined ? '' : new Reader(linked.custom('.debug_str'), offset).zeroTerminated();
  };
  const functions: DebugFunction[] = [];
  for (const all = new Reader(linked.custom('.debug_info')); !all.isDone;) {
    const length = new Reader(all.bytes, all.at).fixed(4);
    const entries = readUnit(new Reader(all.take(4 + length)), linked.custom('.debug_abbrev'));
    const [unit] = entries.values();
    const files = fileIndices.get(unit.values[AT.lineTable] ?? -1) ?? [];

    /** Leaves out qualifiers that a caller cannot tell: `restrict`, and `const` on the value itself. */
    const printType = ({ values }: Entry, isOutermost = true): string => {
      const type = entries.get(values[AT.type] ?? -1);
      if (!type) return 'void';
      if (type.tag === TAG.functionType) return 'function';
      if (readName(type)) return readName(type);
      const mark = {
        [TAG.pointer]: '*',
        [TAG.reference]: '&',
        [TAG.rvalueReference]: '&&',
        [TAG.array]: '[]',
      }[type.tag];
      if (mark) return `${printType(type, false)} ${mark}`.replace('* *', '**');
      return (type.tag === TAG.const && !isOutermost ? 'const ' : '') + printType(type, isOutermost);
    };
    for (const entry of entries.values()) {
      const { [AT.address]: address, [AT.file]: file = 0, [AT.line]: line = 0 } = entry.values;
      const site = encodeSite(files[file] ?? -1, line);
      if (entry.tag !== TAG.function || address === undefined || !site || !readName(entry)) continue;
      const parameters = entry.children
        .filter(({ tag }) => tag === TAG.parameter)
        .map((child) => ({ name: readName(child), type: printType(child) }));
      functions.push({ address, site, name: readName(entry), returns: printType(entry), parameters });
    }
  }
  return functions;
}
