import type { JSX } from 'react';
import { useStore } from './store.ts';
import { clearJob, useJob } from '../export/job-state.ts';
import { activeLayout } from './layout.ts';
import { dismissUpdate, useUpdate } from '../offline/offline.ts';
import './toasts.css';

/** An export's progress or failure, and news of an update, which never interrupts a talk. */
export function Toasts(): JSX.Element {
  const { running, error } = useJob();
  const { apply } = useUpdate();
  const isPlain = useStore((state) => activeLayout(state) === undefined);
  return (
    <div className="toasts">
      {running?.share !== undefined && (
        <section className="card" aria-label="Export under way">
          <span>{running.label}</span>
          <progress aria-label="Exporting" value={running.share} />
          <button type="button" className="button" onClick={running.cancel}>
            Cancel
          </button>
        </section>
      )}
      {error && (
        <div className="card" role="alert">
          <span>
            <strong>Not exported.</strong> {error}
          </span>
          <button type="button" className="button" onClick={clearJob}>
            Close
          </button>
        </div>
      )}
      {apply && isPlain && (
        <section className="card" aria-label="Update" aria-live="polite">
          <span>A new version is ready.</span>
          <button type="button" className="button primary" onClick={apply}>
            Reload
          </button>
          <button type="button" className="button" onClick={dismissUpdate}>
            Later
          </button>
        </section>
      )}
    </div>
  );
}
