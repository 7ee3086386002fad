import { useEffect, useMemo, useState, type JSX } from 'react';
import { describeCalibration, withCalibration } from '../../analysis/fitting/fit.ts';
import { sweptBytes } from '../../analysis/sweep/axes.ts';
import type { Measurement } from '../../scenario/measurement.ts';
import { formatBytes } from '../../text/phrases.ts';
import type { JobRequest } from '../../worker/protocol.ts';
import { applyEdit } from '../controls/editing.ts';
import { useJobAnswer } from '../runs/use-job-answer.ts';
import { useStore } from '../shell/store.ts';
import { CopyButton } from '../ui/copy-button.tsx';

/* What a user can do with a collective's measurement. */

export function CalibrateButton({ measurement }: { measurement: Measurement }): JSX.Element {
  const [question, setQuestion] = useState<JobRequest<'calibrate'>>();
  const { answer, error } = useJobAnswer('calibrate', question);
  const network = useStore((state) => state.scenario.network);
  useEffect(() => {
    if (answer) applyEdit((given) => withCalibration(given, answer));
  }, [answer]);
  const isInForce =
    answer &&
    Object.entries(answer.parameters).every(([name, value]) => Reflect.get(network, name) === value);
  if (question && !answer && !error) return <progress aria-label="Fitting" />;
  return (
    <p>
      <button
        type="button"
        className="link"
        onClick={() => setQuestion({ scenario: useStore.getState().scenario, measured: [measurement] })}
      >
        Fit the node and the reduction to this log
      </button>{' '}
      <output className={error ? 'bad' : 'muted'}>
        {error?.message ??
          (isInForce && `Fitted: ${describeCalibration(answer)}. Judge the model on another log.`)}
      </output>
    </p>
  );
}

/** Once it is open, it follows the size on screen. */
export function FastestFlags({ measurement }: { measurement: Measurement }): JSX.Element {
  const scenario = useStore((state) => state.scenario);
  const [isOpen, setOpen] = useState(false);
  const bytes = sweptBytes(scenario) ?? 0;
  const question = useMemo(() => ({ scenario, measurement, bytes }), [scenario, measurement, bytes]);
  const { answer, error } = useJobAnswer('fastest', isOpen ? question : undefined);
  const command = answer?.command;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Flags for the fastest algorithm{bytes > 0 && ` at ${formatBytes(bytes)}`}</summary>
      {answer || error ? (
        <p className={error && 'bad'}>{error?.message ?? answer?.text}</p>
      ) : (
        <progress aria-label="Racing" />
      )}
      {command && (
        <>
          <code>{command}</code>
          <CopyButton label="Copy the flags" className="button" text={() => command} />
        </>
      )}
    </details>
  );
}
