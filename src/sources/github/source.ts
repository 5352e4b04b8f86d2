import pLimit, { type LimitFunction } from 'p-limit';
import { addDays, DAY_MS, type Day } from '../../core/day';
import type { TaskRef } from '../../core/edit';
import { Refusal, summarizeError } from '../../core/refusal';
import { HttpClient } from '../http/client';
import { readShiftingPages } from '../http/pages';
import type { OpenWith, SourceContext } from '../contract/row';
import { LOOK_BACK_DAYS, type Located, type Reading, type ReadRequest } from '../contract/source';
import { findAccount } from './account';
import { describeService } from './api';
import type { Assigned } from './assigned';
import { GitHubCache, isRecent, type IssueList } from './cache';
import { MOST_IN_FLIGHT } from './host';
import { toIssueId, Issue, User } from './issues';
import { toReading, weighIssues } from './reading';
import { toIncompleteProblem } from '../../core/answers';

const SKIPPED = 'Not verified: the fresh check was skipped, as --no-verify asks.';
const PARTIAL =
  'Issues of some organisations are missing: authorise the token for their single sign-on (SSO).';
const SHIFTING = "GitHub's list kept changing while it was read, so an issue may be missing.";

/** Opens the source of the issues and pull requests that are assigned to the signed-in user. */
export const open: OpenWith = (context) => {
  const limit = pLimit(MOST_IN_FLIGHT);
  return { read: (request) => read(context, limit, request), locate };
};

async function read(
  context: SourceContext,
  limit: LimitFunction,
  { clock, since }: ReadRequest,
): Promise<Reading> {
  const { stateFolder, verify, signal, send } = context;
  const account = await findAccount(context);
  const cache = new GitHubCache(stateFolder, account);
  const connect = (): HttpClient =>
    new HttpClient(describeService(account), { cache, limit, signal, send });
  const { list, state, problems } = await readList(connect(), cache, clock.day, verify);

  // The first day asked for starts in UTC, so part of it can be missing.
  const earliest = addDays(clock.day, 1 - LOOK_BACK_DAYS);
  if (since && since < earliest)
    problems.push(
      toIncompleteProblem(
        `GitHub is read back only to ${earliest}, so what was finished there earlier is missing.`,
      ),
    );
  if (list.open.some(({ isPartial }) => isPartial)) problems.push(toIncompleteProblem(PARTIAL));
  return toReading({
    ...weighIssues(list, cache, verify && state === 'fresh'),
    connect,
    cache,
    base: account.base,
    calendar: clock.calendar,
    state,
    problems,
    closedLinks: [],
    linkChecksMade: 0,
  });
}

function locate(refs: TaskRef[]): Promise<Located> {
  const refusal = new Refusal(
    'unsupported',
    'Freshlist only reads GitHub. Comment on the issue or close it there.',
  );
  return Promise.resolve({ tasks: refs.map(() => refusal), plan: () => Promise.reject(refusal) });
}

/** Reads the assigned issues. The last list stands in if GitHub cannot be read, or if it is recent and checks are off. */
async function readList(
  api: HttpClient,
  cache: GitHubCache,
  today: Day,
  verify: boolean,
): Promise<{ list: IssueList } & Pick<Assigned, 'state' | 'problems'>> {
  const last = cache.list();
  const problems = verify ? [] : [toIncompleteProblem(SKIPPED)];
  if (!verify && last && isRecent(last)) return { list: last, state: 'cached', problems };
  const readAt = Date.now();
  // This time is the same all day, which keeps the ETag useful.
  const since = `${addDays(today, -LOOK_BACK_DAYS)}T00:00:00Z`;
  const path = '/issues?filter=assigned&state=';
  try {
    const [me, open, closed] = await Promise.all([
      // A token stays with its user, whose name rarely changes.
      last && isRecent(last.me, DAY_MS)
        ? last.me
        : api.getFresh(api.url('/user'), User).then(({ login }) => ({ login, readAt })),
      readShiftingPages(api, `${path}open`, Issue, toIssueId, last?.open),
      readShiftingPages(api, `${path}closed&since=${since}`, Issue, toIssueId, last?.closed),
    ]);
    const list: IssueList = { format: 2, readAt, me, open: open.pages, closed: closed.pages };
    cache.rememberList(list);
    if (!open.isSteady || !closed.isSteady) problems.push(toIncompleteProblem(SHIFTING));
    return { list, state: 'fresh', problems };
  } catch (error) {
    if (!last || !(error instanceof Refusal)) throw error;
    return { list: last, state: 'cached', problems: [summarizeError(error)] };
  }
}
