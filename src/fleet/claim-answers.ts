// This file writes the answer to a request to claim: what was won, and why the other matches were not.
import type { Selection } from '../core/answers';
import { formatTime } from '../core/clock';
import type { Ranked } from '../core/rank';
import type { DayView } from '../day/day-view';
import type { PassedOver } from '../day/select';
import { makeSuggestion } from '../day/suggestions';
import { type HeldClaim, toPublicClaim } from './ledger/held';
import type { ClaimRules } from './rules/claim-rules';

/** These hints say how to reach the tasks that were passed over for a reason. */
const HINTS: [reasons: string[], hint: string][] = [
  [
    ['anytime', 'upcoming'],
    'A claim takes from Upcoming and Anytime only with a filter, such as --where is:open ("where" over MCP).',
  ],
  [
    ['checklist'],
    'In this folder only TODO.md and task files are handed out. To reach another note, add path:NAME to the filter.',
  ],
];

export interface ClaimRequest {
  owner: string;
  ttlSeconds: number;
  limit: number;
  /** A claim passes over the tasks that have these ids. */
  except?: ReadonlySet<string> | undefined;
  /** A claim tells this function of each match that it passed over. */
  onPassedOver?: ((passedOver: PassedOver[], mayComeFree: () => boolean) => void) | undefined;
}

export interface Taken {
  request: ClaimRequest;
  ranked: Ranked;
  claim: HeldClaim;
}

export function answerClaim(
  view: DayView,
  rules: ClaimRules,
  request: ClaimRequest,
  won: Taken | undefined,
): Selection {
  const { free, passedOver, findRetryAfter, mayComeFree, selectFallback } = rules.sort(
    view,
    request,
  );
  const top = won ? [withClaim(won), ...free.slice(0, request.limit - 1)] : [];
  // The task that this owner has just won is not among those that were passed over as claimed.
  const others = passedOver.filter(({ task }) => task.id !== won?.claim.id);
  request.onPassedOver?.(others, mayComeFree);
  const omitted = rules.count(view, others);
  return {
    claim: won ? toPublicClaim(won.claim) : null,
    // A task that is free but was not won kept changing while it was confirmed, so the agent
    // should ask again at once.
    retryAfter: won ? undefined : free.length > 0 ? 1 : findRetryAfter(),
    hint: won ? warnOfLaterBlock(won.ranked, view) : findHint(omitted),
    suggestions: top.map((each) => makeSuggestion(view, each)),
    fallback: selectFallback(request.limit - Math.max(top.length, free.length)),
    omitted,
    tooOld: view.counts().tooOld,
    sources: view.listStatuses().map((status) => rules.filters.addFault(status)),
  };
}

const findHint = (omitted: Record<string, number>): string | undefined =>
  HINTS.find(([reasons]) => reasons.some((reason) => omitted[reason]))?.[1];

/** An agent treats a claim as an order to begin, so it is told in words if the task's time has not come. */
const warnOfLaterBlock = ({ timing }: Ranked, { clock }: DayView): string | undefined =>
  timing && timing.block.start > clock.now
    ? `This task is planned for ${formatTime(timing.block.start, clock.timekeeping)} today. If it must not be done sooner, wait or release it.`
    : undefined;

function withClaim({ ranked, claim: { id, owner, expiresAt } }: Taken): Ranked {
  const task = { ...ranked.candidate.task, claimedBy: owner, claimedUntil: expiresAt, claimId: id };
  return { ...ranked, candidate: { ...ranked.candidate, task } };
}
