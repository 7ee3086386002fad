import { extent, mode, range } from 'd3-array';
import { findOrigin } from '../../collectives/origin.ts';
import { BEFORE_FIRST_STEP, EventKind, holdsData, PHASE_SEPARATOR, rowsOfStep } from '../../engine/index.ts';
import { capitalized, counted, formatBytes, grouped, listed, numbered } from '../../text/phrases.ts';
import { cellLook, rangesText } from '../memory/cells.ts';
import { messageParcels, type Parcel } from '../memory/payload.ts';
import { isOnChannel, onChannel } from '../model/channels.ts';
import type { Recording } from '../model/recording.ts';
import { spread, thinned } from '../model/window.ts';

const MESSAGES_SAMPLED = 32;
const MESSAGES_NAMED = 2;

/** The phase that most of a step's senders are in, or that of the set-up. */
export function stepPhase(recording: Recording, step: number): string {
  const { trace } = recording;
  if (step <= BEFORE_FIRST_STEP) {
    const { event, step: steps } = trace.writes.columns;
    for (
      let row = 0;
      recording.hasSetUp && row < trace.writes.length && steps[row] === BEFORE_FIRST_STEP;
      row++
    )
      if (trace.phase(event[row]) !== 0) return trace.names[trace.phase(event[row])];
    return '';
  }

  const [first, end] = rowsOfStep(trace.messages, step);
  const sampled = spread(first, end - first, MESSAGES_SAMPLED);
  return trace.names[mode(sampled, (message) => trace.phase(trace.messages.columns.send[message])) ?? 0];
}

export function stepTitle(recording: Recording, step: number): string {
  const isSetUp = step === BEFORE_FIRST_STEP && recording.hasSetUp;
  if (step < 0 && !isSetUp) return 'Start';
  return [isSetUp ? 'Set-up' : `Step ${grouped(step)}`, stepPhase(recording, step)]
    .filter(Boolean)
    .join(PHASE_SEPARATOR);
}

/** The algorithm's own sentence on a phase: that of the innermost part that has one. */
export function phaseNote(phase: string, notes: Record<string, string>): string | undefined {
  const name = phase
    .split(PHASE_SEPARATOR)
    .map((part) => part.replace(/ \d+$/, ''))
    .findLast((part) => Object.hasOwn(notes, part));
  return name === undefined ? undefined : notes[name];
}

/** A message's parcels, if they are whole blocks and none was thinned out. */
function wholeBlocks(recording: Recording, message: number): readonly Parcel[] | undefined {
  const { trace } = recording;
  const { call } = recording.facts;
  if (!call?.meaning.leafLayout) return undefined;
  const parcels = messageParcels(recording, message);
  const blockBytes = parcels.map(({ node, offset }) =>
    holdsData(node) ? findOrigin(call, node, offset) : { start: 0, end: NaN },
  );
  return parcels.length > 0 &&
    blockBytes.reduce((sum, { start, end }) => sum + end - start, 0) === trace.messageBytes(message)
    ? parcels
    : undefined;
}

function describeAmount(recording: Recording, messages: readonly number[]): string {
  const counts = new Set(
    thinned(messages, MESSAGES_SAMPLED).map((message) => wholeBlocks(recording, message)?.length),
  );
  const [blocks] = counts;
  if (counts.size === 1 && blocks) return counted(blocks, 'block');
  const [least = 0, most = 0] = extent(messages, (message) => recording.trace.messageBytes(message));
  if (most === 0) return 'an empty message';
  return least === most ? formatBytes(most) : `up to ${formatBytes(most)}`;
}

/** "blocks 3–4 (24 B)", "the share of ranks 0–1 (64 B)". */
function describeContents(recording: Recording, message: number): string {
  const bytes = recording.trace.messageBytes(message);
  if (bytes === 0) return 'an empty message';
  const size = formatBytes(bytes);
  const looks = (wholeBlocks(recording, message) ?? [])
    .map((parcel) => cellLook(recording, parcel))
    .filter((look) => look.kind === 'block');
  if (looks.length > 0 && looks[0].destination === undefined)
    return `${numbered(
      'block',
      looks.map(({ rank }) => rank),
    )} (${size})`;
  if (looks.length > 0)
    return `${looks.length === 1 ? 'block' : 'blocks'} ${listed(
      looks.map(({ rank, destination }) => `${rank}→${destination}`),
      4,
    )} (${size})`;

  const shares = messageParcels(recording, message).map((parcel) => cellLook(recording, parcel));
  if (shares.length > 0 && shares.every(({ kind }) => kind === 'finished')) return `${size} of the result`;
  const texts = new Set(
    shares.map((look) =>
      look.kind === 'partial' && look.contributors.length <= 4
        ? rangesText(look.contributors, ', ', '–')
        : '',
    ),
  );
  const [ranks] = texts;
  if (texts.size !== 1 || !ranks) return size;
  return /\D/.test(ranks) ? `${size} (ranks ${ranks} combined)` : `${size} of rank ${ranks}’s input`;
}

export function describeMessage(recording: Recording, message: number): string {
  const { trace } = recording;
  return `In step ${trace.messages.columns.step[message]}, rank ${trace.sender(message)} sends ${describeContents(recording, message)} to rank ${trace.receiver(message)}.`;
}

function describePattern(recording: Recording, messages: number[]): string {
  const { trace } = recording;
  const size = trace.ranks;
  const targets = new Map(messages.map((message) => [trace.sender(message), trace.receiver(message)]));
  const amount = describeAmount(recording, messages);
  const only = (of: (from: number, to: number) => number): number | undefined => {
    const values = new Set([...targets].map(([from, to]) => of(from, to)));
    return values.size === 1 ? [...values][0] : undefined;
  };

  if ([...targets].every(([from, to]) => targets.get(to) === from)) {
    const apart = only((from, to) => Math.abs(from - to));
    if (targets.size === 2)
      return `Ranks ${[...targets.keys()].toSorted((a, b) => a - b).join(' and ')} swap ${amount}.`;
    return `${targets.size === size ? 'All' : grouped(targets.size)} ranks swap ${amount} in pairs${apart ? `, ${apart} apart` : ''}.`;
  }
  if (messages.length <= MESSAGES_NAMED)
    return `${capitalized(listed(messages.map((message) => `rank ${trace.sender(message)} sends ${describeAmount(recording, [message])} to rank ${trace.receiver(message)}`)))}.`;

  const shift = only((from, to) => (to - from + size) % size);
  const who = targets.size === size ? 'Each rank sends' : `${grouped(targets.size)} ranks each send`;
  if (shift === undefined) return `${who} ${amount} to another rank.`;
  // On a ring, d ranks up is also size - d down. Follow the phase's name where it gives one of the two.
  const named = Number(/\d+$/.exec(stepPhase(recording, trace.messages.columns.step[messages[0]]))?.[0]);
  const goesDown = named === size - shift || (named !== shift && shift > size / 2);
  const [distance, there, back] = goesDown ? [size - shift, 'below', 'above'] : [shift, 'above', 'below'];
  const gap = distance === 1 ? 'just' : `${grouped(distance)}`;
  if (targets.size < size) return `${who} ${amount} to the rank ${gap} ${there}.`;
  return `${who} ${amount} to the rank ${gap} ${there} it and receives from the rank ${gap} ${back}, wrapping around.`;
}

function reducesIn(recording: Recording, rank: number, step: number): boolean {
  return recording
    .inStep('events', rank, step)
    .some((event) => recording.trace.kind(event) === EventKind.reduce);
}

/** A plain sentence on what all ranks do in a step. Where one `channel` is drawn, it tells of a step that looks empty. */
export function describeStep(whole: Recording, step: number, channel?: number): string {
  const recording = onChannel(whole, channel);
  return recording.memo(`sentence ${step}`, () => {
    const { trace } = recording;
    const messages = range(...rowsOfStep(trace.messages, step));
    if (messages.length === 0)
      return recording.verdict && trace.steps === 0 ? 'No message is sent.' : 'No message has been sent yet.';
    if (!messages.some((message) => isOnChannel(recording, message)))
      return `Only other channels send in this step, so channel ${channel} shows nothing.`;
    const reduces = new Uint8Array(trace.ranks);
    const [first, end] = [trace.eventsUpTo(step - 1), trace.eventsUpTo(step)];
    for (let event = first; event < end; event++)
      if (trace.kind(event) === EventKind.reduce) reduces[trace.rank(event)] = 1;
    const reducing = messages.filter((message) => reduces[trace.receiver(message)]).length;
    const who =
      reducing < messages.length
        ? 'Some receivers then reduce'
        : reducing === 1
          ? 'The receiver then reduces'
          : 'The receivers then reduce';
    return describePattern(whole, messages) + (reducing > 0 ? ` ${who}.` : '');
  });
}

/** A plain sentence on what one rank does in a step. */
export function describeRank(recording: Recording, rank: number, step: number): string {
  const { trace, verdict } = recording;
  const deeds = recording
    .inStep('messages', rank, step)
    .toSorted((a, b) => Number(trace.sender(b) === rank) - Number(trace.sender(a) === rank))
    .map((message) =>
      trace.sender(message) === rank
        ? `sends ${describeContents(recording, message)} to rank ${trace.receiver(message)}`
        : `receives ${describeContents(recording, message)} from rank ${trace.sender(message)}`,
    );
  if (deeds.length > 0)
    return `Rank ${rank} ${deeds.join(' and ')}${reducesIn(recording, rank, step) ? ', then reduces' : ''}.`;

  const steps = trace.messages.columns.step;
  const next = recording.nextMessage(rank, step);
  if (next !== undefined) {
    const deed =
      trace.sender(next) === rank
        ? `send to rank ${trace.receiver(next)}`
        : `receive from rank ${trace.sender(next)}`;
    return step < 0
      ? `Rank ${rank} will first ${deed}, in step ${steps[next]}.`
      : `Rank ${rank} waits until step ${steps[next]} to ${deed}.`;
  }
  if (!verdict) return `Rank ${rank} waits.`;
  return verdict === 'correct' || verdict === 'wrong'
    ? `Rank ${rank} has finished.`
    : `Rank ${rank} sends and receives nothing more.`;
}
