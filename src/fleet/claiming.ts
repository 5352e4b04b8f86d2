import type { Selection } from '../core/answers';
import { select } from '../day/select';
import { parseFilter } from '../query';
import type { ClaimRequest } from './claim-answers';
import { ClaimBatch } from './claim-batch';
import type { FleetContext } from './ledger/context';
import { ClaimRules } from './rules/claim-rules';

export interface SuggestRequest extends Pick<ClaimRequest, 'except' | 'onPassedOver'> {
  limit: number;
  /** Only tasks that match this filter are suggested. */
  where?: string | undefined;
  /** The first suggestion is claimed for this owner. */
  claim?: string | undefined;
  ttl: number;
}

/** A claim takes the best task that nobody holds. Claims with one filter that arrive together are served together. */
export async function suggest(
  context: FleetContext,
  { limit, where, claim, ttl, except, onPassedOver }: SuggestRequest,
): Promise<Selection> {
  if (claim === undefined) {
    const filter = where === undefined ? undefined : parseFilter(where, context.clock().day);
    return select(context, limit, filter);
  }
  context.claims.redisUse.checkAddress();
  const request = { owner: claim, ttlSeconds: ttl, limit, except, onPassedOver };
  const key = JSON.stringify(['claim', where]);
  const { view, answerTo } = await context.shared.runFor(key, request, (all) =>
    new ClaimBatch(context, new ClaimRules(context, where), all).run(),
  );
  // The batch ran in the context of one request, and its read serves them all.
  context.observer?.onRead(view.readings);
  await context.takeTurn();
  return answerTo(request);
}
