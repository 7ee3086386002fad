import { useEffect, useState } from 'react';
import { measureRun } from '../../lessons/measures.ts';
import { fillQuotes, remembering, type Quotable } from '../../lessons/quoting.ts';
import { parseScenario } from '../../scenario/parse.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import type { Metrics } from '../../simulation/metrics.ts';
import type { Recording } from '../../views/model/recording.ts';
import { queueRecording, queueResult } from '../runs/queue.ts';

const run = remembering(queueResult);

export function measure(scenario: Scenario): Promise<Metrics> {
  return measureRun(parseScenario(scenario), run);
}

export function recordRun(scenario: Scenario): Promise<Recording> {
  return queueRecording(parseScenario(scenario));
}

export function fill(source: Quotable, texts: string[]): Promise<string[]> {
  return Promise.all(texts.map((text) => fillQuotes(source, text, run)));
}

/** What `ask` resolves to, asked again whenever it changes. The last answer stays until the next is there. */
export function useResolved<Answer>(ask: (signal: AbortSignal) => Promise<Answer>): Answer | undefined {
  const [latest, setLatest] = useState<{ answer?: Answer; error?: Error }>({});
  useEffect(() => {
    const asking = new AbortController();
    ask(asking.signal).then(
      (answer) => asking.signal.aborted || setLatest({ answer }),
      (error: Error) => asking.signal.aborted || setLatest({ error }),
    );
    return () => asking.abort();
  }, [ask]);
  if (latest.error) throw latest.error;
  return latest.answer;
}
