/* What the host gives the guest. `Native` is a function of the host, as one side or the other sees it. */

/** Where the two shared numbers lie: the last yield that was reached, and whether an operation still lacks its line. */
export const [SITE, UNPLACED] = [0, 1];

export const NOUNS = {
  span: 'a buffer',
  operation: 'an operation',
  request: 'a request',
  communicator: 'a communicator',
  call: 'the program’s argument',
  parameters: 'the program’s second argument',
  console: 'the console',
} as const;

export interface Members<Native> {
  methods?: Record<string, Native>;
  getters?: Record<string, Native>;
}

/** One kind of the API's objects. Its other three functions throw, and say what to write instead. */
export interface Guarded<Native> extends Members<Native> {
  /** For reading a field that is not there. */
  unknown: Native;
  /** For using it as a number or a list. */
  misused: Native;
  /** For adding a field. Without it, a program may keep fields of its own there. */
  assigned?: Native | undefined;
}

export interface Host<Native> {
  globals: Members<Native>;
  guarded: Record<keyof typeof NOUNS, Guarded<Native>>;
  /** Each gives a field of the request that it is called on, or undefined if that is not known yet. */
  requestFields: Record<string, Native>;
  /** Of the functions that run in the guest: what checks their arguments. */
  checks: Record<'upTo' | 'stridedGroup' | 'listedGroup' | 'apart' | 'within' | 'part', Native>;
  services: Record<
    'scratch' | 'enter' | 'leave' | 'print' | 'random' | 'place' | 'noteGenerator' | 'strike',
    Native
  >;
}
