// This file reads the list of the issues that are assigned to the user.
import { toIncompleteProblem, type Problem } from '../../core/answers';
import { addDays, DAY_MS } from '../../core/day';
import { Refusal, summarizeError } from '../../core/refusal';
import { LOOK_BACK_DAYS, type ReadRequest } from '../contract/source';
import type { HttpClient } from '../http/client';
import { readShiftingPages } from '../http/pages';
import { isRecent, type GitHubCache, type IssueList } from './cache';
import { Issue, toIssueId, User } from './issues';

const SHIFTING = "GitHub's list kept changing while it was read, so an issue may be missing.";

export interface ListRead {
  list: IssueList;
  state: 'fresh' | 'cached';
  problems: Problem[];
}

/** The last list stands in if GitHub cannot be read. */
export async function readList(
  api: HttpClient,
  cache: GitHubCache,
  last: IssueList | undefined,
  { clock, everyByte, isForReport }: ReadRequest,
): Promise<ListRead> {
  const readAt = Date.now();
  // This time is the same all day, which keeps the ETag useful.
  const since = `${addDays(clock.day, -LOOK_BACK_DAYS)}T00:00:00Z`;
  const path = '/issues?filter=assigned&state=';
  try {
    const [me, open, closed] = await Promise.all([
      // A token stays with its user, whose name rarely changes.
      last && isRecent(last.me, DAY_MS) && !everyByte && !isForReport ? last.me : readUser(api),
      readShiftingPages(api, `${path}open`, Issue, toIssueId, last?.open),
      readShiftingPages(api, `${path}closed&since=${since}`, Issue, toIssueId, last?.closed),
    ]);
    const list: IssueList = { format: 2, readAt, me, open: open.pages, closed: closed.pages };
    cache.rememberList(list);
    const problems = open.isSteady && closed.isSteady ? [] : [toIncompleteProblem(SHIFTING)];
    return { list, state: 'fresh', problems };
  } catch (error) {
    if (!last || !(error instanceof Refusal)) throw error;
    return { list: last, state: 'cached', problems: [summarizeError(error)] };
  }
}

async function readUser(api: HttpClient): Promise<IssueList['me']> {
  const readAt = Date.now();
  const { body, headers } = await api.getFresh(api.url('/user'), User);
  return { login: body.login, readAt, scopes: headers.get('x-oauth-scopes') ?? undefined };
}
