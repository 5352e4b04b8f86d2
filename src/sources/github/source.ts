import pLimit, { type LimitFunction } from 'p-limit';
import { toIncompleteProblem } from '../../core/answers';
import { addDays } from '../../core/day';
import type { OpenWith, SourceContext } from '../contract/row';
import { LOOK_BACK_DAYS, type ReadRequest } from '../contract/source';
import { HttpClient } from '../http/client';
import { listRows } from '../http/pages';
import { findAccount } from './account';
import { describeService } from './api';
import { readList, type ListRead } from './assigned';
import { GitHubCache, isRecent, type IssueList } from './cache';
import { checkIssues, checkUnseen, isUnheard, weighIssues } from './checks';
import { MOST_IN_FLIGHT } from './host';
import { toIssueId, type Issue } from './issues';
import type { KnownIssues } from './known';
import { findBlindSpots } from './reach';
import { toReading } from './reading';
import { ScheduleStore } from './schedules';
import { applyStep, locateIssues } from './scheduling';
import { findRequests, recallRequests, type ReviewRequests } from './shared-search';

const SKIPPED = 'Not verified: the fresh check was skipped, as --no-verify asks.';
const PARTIAL =
  'Issues of some organisations are missing: authorise the token for their single sign-on (SSO).';

/** Opens the source of the issues and pull requests that are assigned to the signed-in user, or ask for their review. */
export const open: OpenWith = (context) => {
  const limit = pLimit(MOST_IN_FLIGHT);
  const canCheck = ({ state }: KnownIssues): boolean => context.verify && state === 'fresh';
  /** A step is made under a vault's lock, so it goes by what locating its issue found, and sends no request. */
  const located = new Map<string, KnownIssues>();
  return {
    async read(request) {
      const known = await read(context, limit, request);
      return toReading(canCheck(known) ? await checkUnseen(known) : known);
    },
    async locate(refs, clock) {
      const about = [...new Set(refs.map(({ id }) => id))];
      const listed = await read(context, limit, { clock, about });
      const ids = about.filter((id) => listed.issues.get(id)?.state === 'open');
      // A schedule records what had been said by then, which the search may not show yet.
      const unsure = ids.filter((id) => isUnheard(listed, id) || listed.foundIds.has(id));
      const known = canCheck(listed) ? await checkIssues(listed, unsure, 'thread') : listed;
      for (const [id, earlier] of located) if (!isRecent(earlier)) located.delete(id);
      for (const id of ids) located.set(id, known);
      return locateIssues(known, refs);
    },
    apply: async (step, clock) =>
      applyStep(located.get(step.id) ?? (await read(context, limit, { clock })), step),
  };
};

async function read(
  context: SourceContext,
  limit: LimitFunction,
  request: ReadRequest,
): Promise<KnownIssues> {
  const { stateFolder, verify, signal, send } = context;
  const { clock, since, about, everyByte = false } = request;
  const askedAt = context.askedAt ?? Date.now();
  const account = await findAccount(context);
  const cache = new GitHubCache(stateFolder, account);
  const connect = (quota?: string): HttpClient =>
    new HttpClient(describeService(account), { cache, limit, signal, send, quota });
  const last = cache.list();
  const isSkipped = !verify && last !== undefined && isRecent(last);
  const [{ list, state, problems }, searched] = await Promise.all([
    isSkipped ? reuseList(last) : readList(connect(), cache, last, request),
    isSkipped || (about && areKnown(about, last, recallRequests(cache)))
      ? undefined
      : findRequests(connect('search'), cache, { askedAt, mayOverdraw: everyByte }),
  ]);
  // What has kept the list from being read has failed the search too, and is said once.
  const requests = state === 'fresh' && searched ? searched : recallRequests(cache, list.readAt);
  if (!verify && (isSkipped || state === 'fresh')) problems.unshift(toIncompleteProblem(SKIPPED));

  // The first day asked for starts in UTC, so part of it can be missing.
  const earliest = addDays(clock.day, 1 - LOOK_BACK_DAYS);
  if (since && since < earliest)
    problems.push(
      toIncompleteProblem(
        `GitHub is read back only to ${earliest}, so what was finished there earlier is missing.`,
      ),
    );
  if (list.open.some(({ isPartial }) => isPartial)) problems.push(toIncompleteProblem(PARTIAL));
  const { login, scopes } = list.me;
  const scheduleStore = new ScheduleStore(stateFolder, account.base, login);
  const stored = scheduleStore.readAll();
  const known = {
    ...joinIssues(list, requests.pulls),
    connect,
    cache,
    base: account.base,
    clock,
    login,
    scheduleStore,
    schedules: stored.schedules,
    state,
    readAt: list.readAt,
    search: requests,
    problems: [...problems, ...requests.problems, ...stored.problems],
    blindSpots: findBlindSpots(account.token, scopes),
    closedLinks: [],
    linkChecksMade: 0,
  };
  return weighIssues(known, verify && state === 'fresh');
}

/** With checks turned off, a recent list stands in for a read. */
const reuseList = (list: IssueList): ListRead => ({ list, state: 'cached', problems: [] });

/** Says whether the last list or the last search has each of these issues. */
function areKnown(ids: string[], list: IssueList | undefined, { pulls }: ReviewRequests): boolean {
  const known = new Set([...listRows(list?.open ?? []), ...pulls].map(toIssueId));
  return ids.every((id) => known.has(id));
}

function joinIssues(
  list: IssueList,
  found: Issue[],
): Pick<KnownIssues, 'issues' | 'assignedIds' | 'foundIds'> {
  // An issue that closed between the two requests is in both lists. The later state is the truth.
  const issues = new Map<string, Issue>();
  for (const issue of [...listRows(list.open), ...listRows(list.closed)]) {
    const other = issues.get(toIssueId(issue));
    if (!other || issue.updated_at >= other.updated_at) issues.set(toIssueId(issue), issue);
  }
  const assignedIds = new Set(issues.keys());
  for (const pull of found)
    if (!assignedIds.has(toIssueId(pull))) issues.set(toIssueId(pull), pull);
  const foundIds = found.map(toIssueId).filter((id) => issues.get(id)?.state === 'open');
  return { issues, assignedIds, foundIds: new Set(foundIds) };
}
