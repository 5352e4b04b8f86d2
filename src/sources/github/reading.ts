import type { SourceStatus } from '../../core/answers';
import type { Calendar } from '../../core/clock';
import { finishedDaysOf, tasksOf } from '../../core/lists';
import { messageOf } from '../../core/refusal';
import { Outage, ServerFailure, type HttpClient } from '../http/client';
import { rowsOf } from '../http/pages';
import type { Reading } from '../contract/source';
import type { GitHubCache, List } from './cache';
import { candidatesOf, idOf, isSameLogin, Issue, listsFor, type ReplyState } from './issues';
import { findClosed, MOST_LINK_CHECKS } from './linked';
import { pathOfIssue, readThread, weighTurn, stillHolds } from './turns';

export interface Connection {
  /** A new one for each round of requests, so that an outage is not remembered past it. */
  api: () => HttpClient;
  cache: GitHubCache;
  hosts: string[];
  calendar: Calendar;
  details: Reading['details'];
}

/** What is known of the assigned issues at one moment. */
interface AssignedIssues {
  login: string;
  issues: Map<string, Issue>;
  replyStates: Map<string, ReplyState>;
  state: SourceStatus['state'];
  readAt: number;
  problems: string[];
  mayRecover?: boolean;
  /** The aliases of the closed issues that notes link to, and that `issues` lacks. */
  closedLinks: string[];
  linkChecksLeft: number;
}

/** `canVerify` is false when the list is a remembered one, or the user has turned checks off. */
export function readingOf(
  list: List,
  about: Pick<AssignedIssues, 'state' | 'problems'> & { canVerify: boolean },
  connection: Connection,
): Reading {
  const { login } = list.me;
  // An issue that closed between the two requests is in both lists. The later state is the truth.
  const issues = new Map<string, Issue>();
  for (const issue of [...rowsOf(list.open), ...rowsOf(list.closed)]) {
    const other = issues.get(idOf(issue));
    if (!other || issue.updated_at >= other.updated_at) issues.set(idOf(issue), issue);
  }

  const threadOf = connection.cache.threads();
  const replyStates = new Map<string, ReplyState>();
  for (const [id, issue] of issues) {
    const thread = threadOf(id);
    const sourcePoints = weighTurn(
      issue,
      thread && stillHolds(thread, issue) ? thread : undefined,
      login,
    );
    const check = sourcePoints?.holdsBack ? undefined : 'pending';
    const verification = about.canVerify ? check : 'unverifiable';
    replyStates.set(id, { sourcePoints, verification });
  }

  const problems = [...about.problems];
  if (list.open.some(({ isPartial }) => isPartial)) {
    problems.push(
      'Issues of some organisations are missing: authorise the token for their single sign-on (SSO).',
    );
  }
  return toReading(
    {
      login,
      issues,
      replyStates,
      state: about.state,
      readAt: list.readAt,
      problems,
      closedLinks: [],
      linkChecksLeft: MOST_LINK_CHECKS,
    },
    connection,
  );
}

function toReading(known: AssignedIssues, connection: Connection): Reading {
  const { state, readAt, issues, replyStates, login } = known;
  const candidates = candidatesOf(
    [...issues.values()],
    (issue) => replyStates.get(idOf(issue)) ?? {},
    connection.calendar,
  );
  const checks = new Map<string, Promise<Reading>>();
  const problems = new Set([...known.problems, connection.cache.problem ?? []].flat());
  return {
    status: {
      name: 'github',
      state,
      readAt: new Date(readAt).toISOString(),
      problems: [...problems].map((message) => ({ message })),
    },
    details: { ...connection.details, Account: login },
    tasks: () => tasksOf(candidates),
    lists: (day) => listsFor(day, candidates, known.closedLinks),
    finished: (first, last) => finishedDaysOf(candidates, first, last),
    mayRecover: known.mayRecover,
    lookUpLinks: async (aliases) =>
      toReading(await lookUpLinks(known, aliases, connection), connection),
    verify(ids, { forClaim } = { forClaim: false }) {
      // Requests that share this reading share its checks. A claim's must begin after its take.
      const shared = forClaim ? undefined : checks.get(ids.join());
      const checked =
        shared ??
        verify(known, ids, forClaim, connection).then((now) => toReading(now, connection));
      checks.set(ids.join(), checked);
      return checked;
    },
  };
}

async function lookUpLinks(
  before: AssignedIssues,
  aliases: string[],
  { api, cache, hosts }: Connection,
): Promise<AssignedIssues> {
  const { closed, checksLeft, problems } = await findClosed(
    {
      aliases,
      login: before.login,
      listed: [...before.issues.values()],
      hosts,
      api: before.state === 'fresh' ? api() : undefined,
      checksLeft: before.linkChecksLeft,
    },
    cache,
  );
  return {
    ...before,
    closedLinks: [...before.closedLinks, ...closed],
    linkChecksLeft: checksLeft,
    problems: [...before.problems, ...problems],
  };
}

async function verify(
  before: AssignedIssues,
  ids: string[],
  forClaim: boolean,
  connection: Connection,
): Promise<AssignedIssues> {
  const { login } = before;
  const issues = new Map(before.issues);
  const replyStates = new Map(before.replyStates);
  const problems = [...before.problems];
  let { mayRecover } = before;
  const api = connection.api();
  const threadOf = connection.cache.threads();
  const markUnverifiable = (id: string): void => {
    replyStates.set(id, { ...replyStates.get(id), verification: 'unverifiable' });
  };

  const check = async (id: string, issue: Issue): Promise<void> => {
    const thread = await readThread(api, issue, threadOf(id));
    connection.cache.rememberThread(id, thread);
    replyStates.set(id, { sourcePoints: weighTurn(issue, thread, login) });
    if (!forClaim) return;
    const now = await api.getFresh(api.url(pathOfIssue(issue)), Issue);
    if (now.assignees && !now.assignees.some((user) => isSameLogin(user, login))) issues.delete(id);
    else if (now.state !== 'open') issues.set(id, now);
  };

  await Promise.all(
    ids.map(async (id) => {
      const issue = issues.get(id);
      try {
        if (issue) await check(id, issue);
      } catch (error) {
        // A failed check says nothing about the issue, least of all that it has no comments.
        markUnverifiable(id);
        mayRecover ||= error instanceof Outage || error instanceof ServerFailure;
        problems.push(
          error instanceof Outage
            ? `Not verified. ${error.message}`
            : `${id} is not verified. ${messageOf(error)}`,
        );
        if (error instanceof Outage)
          for (const [other, { verification }] of replyStates)
            if (verification) markUnverifiable(other);
      }
    }),
  );
  return { ...before, issues, replyStates, problems, mayRecover };
}
