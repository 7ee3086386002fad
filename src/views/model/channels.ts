import type { Recording } from './recording.ts';

/** How many channels work side by side; 0 for a run without any. */
export function channelCount(recording: Recording): number {
  return recording.memo('channels', () =>
    recording.trace.started.reduce((most, { channel }) => Math.max(most, (channel?.index ?? -1) + 1), 0),
  );
}

/** Whether a message is drawn in a recording that `onChannel` may have made. */
export function isOnChannel({ trace, channel }: Recording, message: number): boolean {
  return channel === undefined || (trace.channel(message)?.index ?? channel) === channel;
}

/** The recording with only one channel's messages and events. Memory and the links' loads stay those of the whole run. */
export function onChannel(recording: Recording, index: number | undefined): Recording {
  if (index === undefined || index >= channelCount(recording)) return recording;
  const { trace } = recording;
  return recording.memo(`channel ${index}`, () => {
    const kept = { events: new Map<number, number[]>(), messages: new Map<number, number[]>() };
    const own: Pick<Recording, 'channel' | 'rankRows' | 'memo'> = {
      channel: index,
      rankRows(table, rank) {
        const all = recording.rankRows(table, rank);
        if (table === 'writes') return all;
        const rows =
          kept[table].get(rank) ??
          all.filter((row) => {
            const channel =
              table === 'messages' ? trace.channel(row) : trace.taskChannel(trace.events.columns.task[row]);
            return !channel || channel.index === index;
          });
        kept[table].set(rank, rows);
        return rows;
      },
      memo: (key, make) => recording.memo(`channel ${index} ${key}`, make),
    };
    return Object.assign(Object.create(recording) as Recording, own);
  });
}
