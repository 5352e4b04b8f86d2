// This file searches for the pull requests that ask for the user's review. GitHub allows a user 30
// searches a minute, so the machine's processes share one.
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { toIncompleteProblem, type Problem } from '../../core/answers';
import { MINUTE_MS } from '../../core/clock';
import { ignoreFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import type { HttpClient, Reply } from '../http/client';
import { isRecent, type GitHubCache } from './cache';
import { Issue, toIssueId } from './issues';

/** `review-requested` would add the requests to the user's teams, which can be a hundred a day. */
const QUERY = 'is:pr is:open archived:false draft:false user-review-requested:@me';
/** GitHub gives no more than 1,000 results. */
const MOST_PAGES = 10;
const SHARED_MS = MINUTE_MS;
/** A process waits this long for another's search before it makes its own, since the other may have been killed. */
const TURN_MS = 3000;
const POLL_MS = 50;

const MISSING = 'Requests for your review may be missing';
const INCOMPLETE = `${MISSING}: GitHub's search was incomplete.`;

const SearchPage = z.object({
  total_count: z.number(),
  incomplete_results: z.boolean(),
  items: z.array(Issue),
});

const RESULT = 'search';
const Result = z.object({
  format: z.literal(1),
  readAt: z.number(),
  pulls: z.array(Issue),
  isWhole: z.boolean(),
});
type Result = z.infer<typeof Result>;

/** An attempt is the latest search that any process began. It has `end` once it is over. */
const ATTEMPT = 'search-attempt';
const Attempt = z.object({
  format: z.literal(1),
  readAt: z.number(),
  end: z.object({ at: z.number(), failure: z.string().optional() }).optional(),
});

export interface ReviewRequests {
  pulls: Issue[];
  searchedAt: number | undefined;
  problems: Problem[];
}

/** Gives the last search's result, and sends nothing. */
export const recallRequests = (cache: GitHubCache): ReviewRequests =>
  toRequests(cache.read(RESULT, Result));

/** Searches, unless some process did so within a minute or is doing so now. With `mustBeNew`, only a search that ends after this call will do. */
export async function findRequests(
  api: HttpClient,
  cache: GitHubCache,
  mustBeNew: boolean,
): Promise<ReviewRequests> {
  const askedAt = Date.now();
  const last = cache.read(RESULT, Result);
  if (last && !mustBeNew && isRecent(last, SHARED_MS)) return toRequests(last);

  const chooseStep = (): 'search' | 'wait' | { failure?: string | undefined } => {
    const attempt = cache.read(ATTEMPT, Attempt);
    if (attempt?.end && attempt.end.at >= askedAt && attempt.end.at <= Date.now())
      return attempt.end;
    if (attempt && !attempt.end && isRecent(attempt, TURN_MS)) return 'wait';
    cache.write(ATTEMPT, { format: 1, readAt: Date.now() });
    return 'search';
  };
  for (;;) {
    // A state folder that cannot be written has no lock, and the cache reports that fault itself.
    const step = ignoreFailure(() => cache.whileLocked(ATTEMPT, chooseStep)) ?? 'search';
    if (step === 'search') return searchForAll(api, cache, last);
    if (step !== 'wait') return toRequests(cache.read(RESULT, Result), step.failure);
    await sleep(POLL_MS);
  }
}

/** Searches, and leaves the result or the failure for the processes that wait for it. */
async function searchForAll(
  api: HttpClient,
  cache: GitHubCache,
  last: Result | undefined,
): Promise<ReviewRequests> {
  const readAt = Date.now();
  let result = last;
  let failure: string | undefined;
  try {
    result = { format: 1, readAt, ...(await search(api, last?.pulls ?? [])) };
    cache.write(RESULT, result);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    failure = error.message;
  }
  cache.write(ATTEMPT, { format: 1, readAt, end: { at: Date.now(), failure } });
  return toRequests(result, failure);
}

async function search(
  api: HttpClient,
  earlier: Issue[],
): Promise<Pick<Result, 'pulls' | 'isWhole'>> {
  const query = new URLSearchParams({ q: QUERY, sort: 'created', order: 'asc', per_page: '100' });
  const replies: Reply<z.infer<typeof SearchPage>>[] = [];
  let url: string | undefined = api.url(`/search/issues?${query.toString()}`);
  for (; url && replies.length < MOST_PAGES; url = replies.at(-1)?.next)
    replies.push(await api.getFresh(url, SearchPage));
  const pulls = new Map(
    replies.flatMap(({ body }) => body.items).map((pull) => [toIssueId(pull), pull]),
  );
  const gaveUp = replies.some(({ body }) => body.incomplete_results);
  const isCut = replies.some(({ body, isPartial }) => isPartial || body.total_count > pulls.size);
  // A search that ran out of time says nothing of what it did not reach, so the earlier finds stay.
  const unreached = gaveUp ? earlier.filter((pull) => !pulls.has(toIssueId(pull))) : [];
  return { pulls: [...pulls.values(), ...unreached], isWhole: !gaveUp && !isCut };
}

function toRequests(result: Result | undefined, failure?: string): ReviewRequests {
  const fault = failure
    ? `${MISSING}: the search for them failed. ${failure}`
    : result?.isWhole === false && INCOMPLETE;
  const problems = fault ? [toIncompleteProblem(fault)] : [];
  return { pulls: result?.pulls ?? [], searchedAt: result?.readAt, problems };
}
