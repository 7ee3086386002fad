import { counted } from '../../text/phrases.ts';
import { WRITES, type Access } from '../data/claims.ts';
import { lineNote, type Diagnosis, type Endpoint } from './diagnosis.ts';
import { ProblemList } from './problems.ts';

/** A rank, at the line and step that a warning is about. */
interface Place {
  readonly rank: number;
  readonly whereabouts: Diagnosis;
}

/** What a run does that MPI forbids or that is doubtful, although it goes on. Only the first of a kind is worked out. */
export class Warnings extends ProblemList {
  sendrecvOverlap(at: Place): void {
    this.warn(
      at,
      'sendrecv-overlap',
      'sends from and receives into the same memory in one sendrecv, which MPI forbids. MPI needs MPI_Sendrecv_replace here: write sendrecvReplace(to, data, from), or receive into another buffer.',
    );
  }

  bufferInFlight(at: Place, access: Access): void {
    this.warn(
      at,
      'buffer-in-flight',
      `${access === WRITES ? 'writes to' : 'reads'} a buffer that a nonblocking operation still owns. Wait for the request first.`,
    );
  }

  neverWaited(at: Place, requests: number, oldest: () => Endpoint[]): void {
    this.warn(
      at,
      'request-never-waited',
      `ends without waiting for ${counted(requests, 'request')}. Wait for every nonblocking call.`,
      () => {
        const endpoints = oldest();
        return { site: endpoints[0].site, endpoints };
      },
    );
  }

  neverReceived(at: Place, { bytes, peer }: Endpoint, all: () => Endpoint[]): void {
    this.warn(
      at,
      'message-never-received',
      `sends ${counted(bytes, 'byte')} to rank ${peer}, which never receives them.`,
      () => ({ endpoints: all() }),
    );
  }

  private warn(at: Place, kind: string, text: string, more?: () => Diagnosis): void {
    const diagnose = (): Diagnosis => ({ ...at.whereabouts, ...more?.() });
    this.add(kind, at.rank, () => `Rank ${at.rank}${lineNote(diagnose().site)} ${text}`, diagnose);
  }
}
