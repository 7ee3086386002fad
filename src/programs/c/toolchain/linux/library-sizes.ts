import { findClosing, type Rewrite } from '../source-text.ts';

/*
 * The user's size_t has 8 bytes (macros.ts), and that of the C++ library has 4. These rewrite the places where the two
 * meet. Each takes code without comments and literals. collex/longs.h has the names that they write.
 */

/** Follows a value, so that nobody has to find where it starts. It changes only a long of the library's. */
const WIDEN = '->*__wide';
const WIDEN_PLACE = '->*__wide_place';
const SIZE = /\b(?:std\s*::\s*)?size_t\b/g;

const insert = (at: number, text: string): Rewrite => ({ at, length: 0, text });
const continues = (code: string, at: number): boolean =>
  /^\s*(?:[.[({]|->|::|\+\+|--)/.test(code.slice(at, at + 80));

function shorten(code: string, from: number, to: number): Rewrite[] {
  return [...code.slice(from, to).matchAll(SIZE)].map(({ 0: { length }, index }) => ({
    at: from + index,
    length,
    text: '__short_size_t',
  }));
}

const SIZE_CALL =
  /(?:\.|->|\bstd::)\s*(size|strlen|length|capacity|count|r?find(?:_(?:first|last)(?:_not)?_of)?)\s*\(/g;

/** A minus, and the object whose method is called. It would come before `->*`. */
const NEGATED = /(?<!-)-\s*((?:\w+(?:\[[^\]]*\]|\([^()]*\))*(?:\.|->|$))*)$/;

/** The user's own method of such a name may return nothing, and then its value is not used. */
function widenResults(code: string, allCode: string): Rewrite[] {
  return [...code.matchAll(SIZE_CALL)].flatMap(({ 0: start, 1: name, index }) => {
    const end = findClosing(code, index + start.length - 1);
    if (end === undefined || continues(code, end)) return [];
    const statement = code.slice(Math.max(0, index - 400), index).replace(/^[^]*[;{}]/, '');
    const isLast = /^\s*;/.test(code.slice(end, end + 80)) && !/[^=!<>]=(?!=)|<<|[<>] /.test(statement);
    const mayBeVoid = isLast && new RegExp(`\\bvoid\\s+(?:\\w+::)?${name}\\s*\\(`).test(allCode);
    if (mayBeVoid || (isLast && /\bdelete\b|\(void\)/.test(statement))) return [];
    const widen = insert(end, name.includes('find') ? WIDEN_PLACE : WIDEN);
    const negated = NEGATED.exec(statement);
    return negated ? [insert(index - negated[1].length, '__group('), widen, insert(end, ',__end)')] : [widen];
  });
}

function widenNpos(code: string): Rewrite[] {
  return [...code.matchAll(/(?<!\busing\b[^;=]{0,80})(?:::|\.|->)\s*npos\b/g)].map(
    ({ 0: { length }, index }) => insert(index + length, WIDEN_PLACE),
  );
}

const TEMPLATE_ARGUMENTS = [1, 2, 3].reduce((inner) => `<(?:[^<>;{}]|${inner})*>`, '<[^<>;{}]*>');
const MEMBER_TYPE = new RegExp(
  `(?:\\btypename\\s+)?(?:::)?(?:\\b(\\w+)(?:${TEMPLATE_ARGUMENTS}|(?<=decltype)\\([^()]*\\))?::)+(?:size|difference)_type\\b`,
  'g',
);

/** As `string::size_type`. That of a class of the user's is already wide. */
function widenMemberTypes(code: string, allCode: string): Rewrite[] {
  if (!/::(?:size|difference)_type\b/.test(code)) return [];
  return [...code.matchAll(MEMBER_TYPE)].flatMap(({ 0: { length }, 1: owner, index }) =>
    /\busing\s+$/.test(code.slice(Math.max(0, index - 20), index)) ||
    new RegExp(`\\b(?:class|struct)\\s+${owner}\\s*[:{]`).test(allCode)
      ? []
      : [insert(index, '__wide_type<'), insert(index + length, ',void>')],
  );
}

/** The language fixes the types of these parameters. */
function shortenOperators(code: string): Rewrite[] {
  return [...code.matchAll(/\boperator\s*(?:(?:new|delete)\b[\s[\]]*|\s_\w+\s*)\([^()]*/g)].flatMap(
    ({ 0: { length }, index }) => shorten(code, index, index + length),
  );
}

const SIZED_TEMPLATE = /\b(?:array|bitset|index_sequence|in_place_index_t|tuple_element)\s*</;

/** Only the library's size_t can be deduced from a `std::array<T, N>`. So N is one, and is widened where it is computed with. */
function shortenTemplates(code: string): Rewrite[] {
  return [...code.matchAll(/\btemplate\s*</g)].flatMap(({ 0: start, index }) => {
    const from = findClosing(code, index + start.length - 1) ?? index;
    const sizes = [
      ...code
        .slice(index, from)
        .matchAll(/(?<=[<,]\s*(?:const\s+)?)(?:std::)?size_t\b[\s.]*(\w*)(?=\s*[,=>])/g),
    ].filter(
      ({ 1: name, index: at }) =>
        name || !/[\w>]\s*<[^>]*$/.test(code.slice(index + start.length, index + at)),
    );
    if (sizes.length === 0) return [];
    const head = from + code.slice(from).search(/[;{]|$/);
    const to = (code[head] === '{' && findClosing(code, head)) || head;
    const names = sizes.map(([, name]) => name).filter(Boolean);
    const operand = new RegExp(
      `(?<=(?:[-+*/%]|<<)[ \\t]*)\\b(?:${names.join('|')})\\b|\\b(?:${names.join('|')})(?=\\s*(?:[+*/%]|-(?!>)|<<))`,
      'g',
    );
    const operands = names.length > 0 ? [...code.slice(from, to).matchAll(operand)] : [];
    return [
      ...sizes.flatMap(({ 0: { length }, index: at }) => shorten(code, index + at, index + at + length)),
      ...operands.map(({ 0: { length }, index: at }) => insert(from + at + length, WIDEN)),
    ];
  });
}

/** The operand of a fold, as in `(lists.size() + ...)`, may hold no operator, so it stays short. */
function widensFoldOperand(code: string, { at, text }: Rewrite): boolean {
  return (
    text.startsWith(WIDEN) &&
    (/^\s*[-+*/%^&|<>,]+\s*\.\.\./.test(code.slice(at, at + 80)) ||
      /\.\.\.\s*[-+*/%^&|<>]+\s*(?:[\w.:[\]()]|->)+$/.test(code.slice(Math.max(0, at - 80), at)))
  );
}

/** `allCode` is that of all the files. */
export function fitLibrarySizes(code: string, allCode: string): Rewrite[] {
  return [
    ...widenResults(code, allCode),
    ...widenNpos(code),
    ...widenMemberTypes(code, allCode),
    ...shortenOperators(code),
    ...(SIZED_TEMPLATE.test(allCode) ? shortenTemplates(code) : []),
  ].filter((rewrite) => !widensFoldOperand(code, rewrite));
}
