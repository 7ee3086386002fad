import type { Plan } from '../collectives/plan.ts';
import { Communicator, scratchSpan, type Channel, type Program, type Request } from '../engine/index.ts';
import type { Selection } from './selection.ts';

/* Runs one rank of a built-in algorithm alone, with no data and no matching, to learn what it will send. */

/** Takes a message to a rank of the world, and says whether to go on. */
export type OnSend = (to: number, channel: Channel | undefined) => boolean;

const FIRST_SCRATCH = 2;

function undecided(): never {
  throw new Error('From here on, what the rank does may depend on the others');
}

class UnknownReply implements Request {
  get source(): number {
    return undecided();
  }

  get tag(): number {
    return undecided();
  }

  get bytes(): number {
    return undecided();
  }
}

/** False if it stopped before the program's end. */
function follow(program: Program, outermost: Communicator, onSend: OnSend, channel?: Channel): boolean {
  const outer: Communicator[] = [];
  let communicator = outermost;
  for (let next = program.next(); !next.done; next = program.next(new UnknownReply())) {
    const operation = next.value;
    switch (operation.kind) {
      case 'send':
      case 'ssend':
      case 'isend':
      case 'issend':
      case 'sendrecv': {
        const { on = communicator, to } = operation;
        if (to !== on.rank && !onSend(on.worldRank(to, 'the rank to send to'), channel)) return false;
        break;
      }
      case 'start':
        if (!follow(operation.part, communicator, onSend, operation.channel ?? channel)) return false;
        break;
      case 'enter':
        outer.push(communicator);
        communicator = operation.on ?? communicator.next(operation.group);
        break;
      case 'leave':
        communicator = outer.pop() ?? communicator;
        break;
      case 'waitAny':
      case 'probe':
      case 'pause':
        return false;
    }
  }
  return true;
}

/** The result reports the messages that a rank is sure to send, which is all of them unless it looks at a reply. */
export function rehearser(plan: Plan, { program }: Selection): (rank: number, onSend: OnSend) => void {
  const worlds = Communicator.world(plan.args.ranks);
  return (rank, onSend) => {
    let buffers = FIRST_SCRATCH;
    const call = plan.call(rank, plan.rank(rank), (_, like) =>
      scratchSpan(buffers++, like, plan.args.elementBytes),
    );
    try {
      follow(program(call, worlds[rank]), worlds[rank], onSend);
    } catch {
      // The run itself reports any fault.
    }
  };
}
