// GitHub allows a user 30 searches a minute. This file shares those among the machine's processes.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { toIncompleteProblem, type OlderPart, type Problem } from '../../core/answers';
import { MINUTE_MS } from '../../core/clock';
import { ignoreFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import type { HttpClient } from '../http/client';
import { isRecent, type GitHubCache } from './cache';
import type { Issue } from './issues';
import { searchRequests, SearchResult } from './search';

/**
 * Each page of a search is a debt that takes this long to pay off. Search lags by minutes, so asking
 * more often would find little, and would take the limit from the user's other tools.
 */
const PAGE_MS = 20_000;
/** A search begins only while the debt is within this, so three can be made in a row. */
const CREDIT_MS = 2 * PAGE_MS;
/** No debt holds a search back for over a minute. One that seems longer means that the clock was set back. */
const LONGEST_DEBT_MS = CREDIT_MS + MINUTE_MS;
/** Other machines and programs spend the limit too. Once GitHub has only this many searches left, they are kept for Refresh. */
const RESERVE = 5;
/** A process waits this long for another's search before it makes its own, since the other may have been killed. */
const LONGEST_WAIT_MS = 3000;
const POLL_MS = 50;

const MISSING = 'Requests for your review may be missing';
const INCOMPLETE = `${MISSING}: GitHub's search was incomplete.`;

const RESULT = 'search';

/** An attempt is the latest search that any process began, at `readAt`. */
const ATTEMPT = 'search-attempt';
const Attempt = z.object({
  format: z.literal(1),
  readAt: z.number(),
  isOver: z.boolean(),
  failure: z.string().optional(),
  /** The debt of all searches so far is paid off at this time. */
  paidAt: z.number(),
});
type Attempt = z.infer<typeof Attempt>;

export interface ReviewRequests {
  pulls: Issue[];
  searchedAt: number | undefined;
  /** A search was tried after these requests were asked for. */
  wasTried: boolean;
  older?: OlderPart | undefined;
  problems: Problem[];
}

/** Gives the last search's result, and sends nothing. The result says so if it is from before `listedAt`. */
export function recallRequests(cache: GitHubCache, listedAt = 0): ReviewRequests {
  const result = cache.read(RESULT, SearchResult);
  const isOlder = result !== undefined && result.readAt < listedAt;
  return {
    ...toRequests(result),
    older: isOlder ? toOlderPart(result.readAt, 'no later search was made') : undefined,
  };
}

const toOlderPart = (searchedAt: number, why: string): OlderPart => ({
  what: 'review requests',
  readAt: new Date(searchedAt).toISOString(),
  why,
});

function toRequests(result: SearchResult | undefined): ReviewRequests {
  const { pulls = [], readAt, isWhole = true } = result ?? {};
  const problems = isWhole ? [] : [toIncompleteProblem(INCOMPLETE)];
  return { pulls, searchedAt: readAt, wasTried: false, problems };
}

/**
 * Answers from a search that any process began at `askedAt` or later. If too many were made lately,
 * it answers from the last one and says so, unless it `mayOverdraw`.
 */
export async function findRequests(
  api: HttpClient,
  cache: GitHubCache,
  { askedAt, mayOverdraw }: { askedAt: number; mayOverdraw: boolean },
): Promise<ReviewRequests> {
  const chooseStep = (): ['wait' | 'share' | 'search', Attempt] => {
    const stored = cache.read(ATTEMPT, Attempt);
    const last = stored && isRecent(stored, Infinity) ? stored : undefined;
    if (last && !last.isOver && isRecent(last, LONGEST_WAIT_MS)) return ['wait', last];
    const owedMs = (last?.paidAt ?? 0) - Date.now();
    const debtMs = owedMs > 0 && owedMs <= LONGEST_DEBT_MS ? owedMs : 0;
    const isSpent = debtMs > CREDIT_MS && !mayOverdraw;
    if (last?.isOver && (last.readAt >= askedAt || isSpent)) return ['share', last];
    const own = beginAttempt(debtMs);
    cache.write(ATTEMPT, own);
    return ['search', own];
  };
  for (;;) {
    // A state folder that cannot be written has no lock, and the cache reports that fault itself.
    const [step, attempt] = ignoreFailure(() => cache.whileLocked(ATTEMPT, chooseStep)) ?? [
      'search',
      beginAttempt(0),
    ];
    if (step === 'search') return searchForAll(api, cache, attempt);
    if (step === 'share') return explainAge(recallRequests(cache), attempt, askedAt);
    await sleep(POLL_MS);
  }
}

function beginAttempt(debtMs: number): Attempt {
  const readAt = Date.now();
  return { format: 1, readAt, isOver: false, paidAt: readAt + debtMs + PAGE_MS };
}

/** Searches, and leaves the result or the failure for the processes that wait for it. */
async function searchForAll(
  api: HttpClient,
  cache: GitHubCache,
  begun: Attempt,
): Promise<ReviewRequests> {
  const { readAt } = begun;
  const attempt = { ...begun, isOver: true };
  const charge = (headers: Headers, page: number): void => {
    if (page > 1) attempt.paidAt += PAGE_MS;
    if (Number(headers.get('x-ratelimit-remaining') ?? Infinity) > RESERVE) return;
    const resetAt = Number(headers.get('x-ratelimit-reset')) * 1000 || Infinity;
    attempt.paidAt = Math.max(attempt.paidAt, resetAt + CREDIT_MS);
  };
  let result = cache.read(RESULT, SearchResult);
  try {
    result = { format: 1, readAt, ...(await searchRequests(api, result, charge)) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    attempt.failure = error.message;
  }
  attempt.paidAt = Math.min(attempt.paidAt, readAt + LONGEST_DEBT_MS);
  // A slow search may have been overtaken by another process's, whose records must stay.
  const store = (): void => {
    const stored = cache.read(RESULT, SearchResult);
    const isOvertaken = stored && stored.readAt > readAt && isRecent(stored, Infinity);
    if (!attempt.failure && !isOvertaken) cache.write(RESULT, result);
    if (cache.read(ATTEMPT, Attempt)?.readAt === readAt) cache.write(ATTEMPT, attempt);
  };
  ignoreFailure(() => cache.whileLocked(ATTEMPT, store));
  return explainAge(toRequests(result), attempt, readAt);
}

/** Adds why a result is not that of a new search, if it is not. */
function explainAge(requests: ReviewRequests, attempt: Attempt, askedAt: number): ReviewRequests {
  const { searchedAt } = requests;
  const { failure } = attempt;
  const isOlder = searchedAt !== undefined && (failure !== undefined || searchedAt < askedAt);
  const why = failure ? 'the search failed' : "every process shares search's limit";
  return {
    ...requests,
    wasTried: attempt.readAt >= askedAt,
    older: isOlder ? toOlderPart(searchedAt, why) : undefined,
    problems: failure
      ? [toIncompleteProblem(`${MISSING}: the search for them failed. ${failure}`)]
      : requests.problems,
  };
}
