import {
  compute,
  Span,
  startOn,
  wait,
  waitAll,
  type Channel,
  type Program,
} from '../../../engine/index.ts';

/** How one call runs on the GPUs. */
export interface Kernel {
  channels: number;
  /** How many GPUs of a node the channels begin at: one beside each card. */
  heads: number;
  transport: Omit<Channel, 'index' | 'inSwitch'>;
  /** Seconds until the first message. */
  launchSeconds: number;
  /** The real library's segment size. Long vectors get larger ones. */
  segmentBytes: number;
}

export type Segmenting = Pick<Kernel, 'channels' | 'segmentBytes'>;

/** One thread block's work. */
export interface Block extends Pick<Channel, 'inSwitch'> {
  channel: number;
  work: Program;
}

/**
 * A share has at most so many segments for each hop of its pipeline, and a run about so many messages, unless that
 * leaves a share fewer than `always`. More cost time to simulate, and gain the pipeline a few percent.
 */
const SEGMENTS = { aHop: 24, messages: 130_000, always: 32 };

/** Which GPU of a node a channel begins at, and so which card it takes. */
export function headPlace({ heads }: Kernel, channel: number, gpus: number): number {
  return Math.ceil(((channel % heads) * gpus) / heads) % gpus;
}

/** Cuts a share of the vector for a pipeline that is `hops` long, where one segment of every share takes so many messages. */
export function segmented(
  kernel: Segmenting,
  share: Span,
  hops: number,
  messages: number,
): Span {
  const most = Math.min(
    SEGMENTS.aHop * hops,
    Math.max(SEGMENTS.always, SEGMENTS.messages / messages),
  );
  const even = Math.ceil(share.count / Math.floor(most)) * share.elementBytes;
  return Span.share(share).segments(Math.max(kernel.segmentBytes, even));
}

export function channelShare(kernel: Segmenting, channel: number, span: Span): Span {
  return span.split(kernel.channels).block(channel);
}

function* launching({ launchSeconds }: Kernel): Program {
  yield compute(launchSeconds);
}

/**
 * Runs the blocks side by side, once the kernel has been launched. A spread comes last in these objects: a field added
 * after one gives each object a shape of its own in V8, and makes it slow to read.
 */
export function* launch(kernel: Kernel, blocks: readonly Block[]): Program {
  yield wait(
    yield startOn(
      { index: 0, inSwitch: undefined, ...kernel.transport },
      launching(kernel),
    ),
  );
  const running = [];
  for (const { channel: index, inSwitch, work } of blocks)
    running.push(yield startOn({ index, inSwitch, ...kernel.transport }, work));
  yield waitAll(running);
}
