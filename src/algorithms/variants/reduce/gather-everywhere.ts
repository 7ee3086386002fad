import { recv, send, type Program } from '../../../engine/api.ts';
import type { Call } from '../../algorithm.ts';
import { halvings } from '../../shared/halving.ts';

/** No rank stops once it has passed its pieces on, so most of what is sent never reaches the root. */
export function* gatherOnEveryRank(call: Call): Program {
  let unused;
  for (const { distance, partner, kept, given } of halvings(call).toReversed()) {
    if ((call.rank ^ call.root) & distance) {
      yield send(partner, kept);
      unused ??= call.scratch('never used', call.output.count);
    } else yield recv(partner, unused?.slice(0, given.count) ?? given);
  }
}
