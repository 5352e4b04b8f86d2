// This file finds out whose turn each issue is: from what is remembered, and by asking GitHub.
import { classifyError, summarizeError } from '../../core/refusal';
import { isPassing, type HttpClient } from '../http/client';
import { isMine, type KnownIssues, type ReplyState } from './known';
import type { CommentThread } from './cache';
import { isAssignedTo, Issue } from './issues';
import { findWhen } from './schedules';
import {
  hasHeardMore,
  readRequest,
  readThread,
  stillHolds,
  toIssuePath,
  weighTurn,
  type Turn,
} from './turns';

/** One read checks at most this many review requests, beside those at the top. */
const MOST_WATCHED = 10;

/** Says whose turn each issue seems to be. `canVerify` is false for a remembered list, and if checks are turned off. */
export function weighIssues(
  known: Omit<KnownIssues, 'replyStates'>,
  canVerify: boolean,
): KnownIssues {
  const { login, foundIds } = known;
  const findThread = known.cache.threads();
  const replyStates = new Map<string, ReplyState>();
  for (const [id, issue] of known.issues) {
    const thread = findThread(id);
    const current = thread && stillHolds(thread, issue) ? thread : undefined;
    const turn = weighTurn(issue, current, { login, mayAsk: foundIds.has(id) });
    replyStates.set(id, canVerify ? awaitCheck(turn) : { ...turn, verification: 'unverifiable' });
  }
  return endSchedules({ ...known, replyStates });
}

/** A turn that is only remembered is checked before its issue is suggested, unless the user has answered. */
const awaitCheck = (turn: Turn): ReplyState => ({
  ...turn,
  verification: turn.answer && !turn.isAsked ? undefined : 'pending',
});

/** Says whether an issue's thread must be read before it is known who has spoken. */
export const isUnheard = ({ replyStates }: KnownIssues, id: string): boolean =>
  replyStates.get(id)?.heard.count === undefined;

/**
 * Checks what may be in the wrong list, since only the top is checked before a suggestion. The list
 * shows when an assigned issue changes. The search lags, so its finds are asked about in turn, as often as it is made.
 */
export async function checkUnseen(known: KnownIssues): Promise<KnownIssues> {
  const { issues, schedules, foundIds, search, clock } = known;
  const isScheduled = (id: string): boolean => findWhen(schedules.get(id), clock.day) !== undefined;
  const changed = [...issues.keys()].filter((id) => isScheduled(id) && isUnheard(known, id));
  const findThread = known.cache.threads();
  const watched = (search.wasTried ? [...foundIds] : [])
    .map((id) => ({ id, readAt: findThread(id)?.readAt ?? 0 }))
    .sort((a, b) => a.readAt - b.readAt)
    .slice(0, MOST_WATCHED)
    .map(({ id }) => id);
  const needsThread = (id: string): boolean => isScheduled(id) || isUnheard(known, id);
  const threads = new Set([...changed, ...watched.filter(needsThread)]);
  const requests = watched.filter((id) => !threads.has(id));
  return checkIssues(await checkIssues(known, [...threads], 'thread'), requests, 'request');
}

/**
 * A `request` check asks only whether a pull request still waits for the user's review. A `thread`
 * check reads what was said too. A `claim` check also reads the issue itself, since the list lags.
 */
type Depth = 'request' | 'thread' | 'claim';

export async function checkIssues(
  before: KnownIssues,
  ids: string[],
  depth: Depth,
): Promise<KnownIssues> {
  if (ids.length === 0) return before;
  const { login, cache, foundIds } = before;
  const issues = new Map(before.issues);
  const assignedIds = new Set(before.assignedIds);
  const replyStates = new Map(before.replyStates);
  const problems = [...before.problems];
  let { mayRecover } = before;
  const api = before.connect();
  const findThread = cache.threads();
  const markUnverifiable = (id: string): void => {
    const state = replyStates.get(id);
    if (state) replyStates.set(id, { ...state, verification: 'unverifiable' });
  };

  const check = async (id: string, issue: Issue): Promise<void> => {
    const asker = { login, mayAsk: foundIds.has(id) };
    const last = findThread(id);
    if (depth === 'request' && last) {
      const request = await readRequest(api, issue, last.request, login);
      const thread = { ...last, readAt: Date.now(), request };
      cache.rememberThread(id, thread);
      replyStates.set(id, awaitCheck(weighTurn(issue, thread, asker)));
      return;
    }
    const [thread, claimed] = await Promise.all([
      readThread(api, issue, last, asker),
      depth === 'claim' ? readIssue(api, issue, last?.claimed) : undefined,
    ]);
    cache.rememberThread(id, { ...thread, claimed: claimed ?? last?.claimed });
    replyStates.set(id, weighTurn(issue, thread, asker));
    if (!claimed) return;
    const now = claimed.issue;
    if (isAssignedTo(now, login) === false) assignedIds.delete(id);
    const { labels, issue_dependencies_summary } = now;
    // An open issue keeps the list's stamp, by which its thread is remembered.
    issues.set(id, now.state === 'open' ? { ...issue, labels, issue_dependencies_summary } : now);
  };

  await Promise.all(
    ids.map(async (id) => {
      const issue = issues.get(id);
      try {
        if (issue) await check(id, issue);
      } catch (error) {
        // A failed check says nothing about the issue, least of all that it has no comments.
        markUnverifiable(id);
        mayRecover ||= isPassing(error);
        const isTotal = classifyError(error) === 'unreachable';
        problems.push(
          summarizeError(error, isTotal ? 'Not verified. ' : `${id} is not verified. `),
        );
        if (isTotal)
          for (const [other, { verification }] of replyStates)
            if (verification) markUnverifiable(other);
      }
    }),
  );
  return endSchedules({ ...before, issues, assignedIds, replyStates, problems, mayRecover });
}

async function readIssue(
  api: HttpClient,
  issue: Issue,
  known: CommentThread['claimed'],
): Promise<CommentThread['claimed']> {
  const reply = await api.get(api.url(toIssuePath(issue)), Issue, known?.etag);
  return reply ? { etag: reply.etag, issue: reply.body } : known;
}

/** A schedule ends for good once somebody else has spoken, or its issue has been closed or reviewed. */
function endSchedules(known: KnownIssues): KnownIssues {
  const schedules = new Map(known.schedules);
  for (const [id, schedule] of schedules) {
    const [issue, state] = [known.issues.get(id), known.replyStates.get(id)];
    if (!issue || !state) continue;
    const isDealtWith = issue.state !== 'open' || !isMine(known, id);
    if (!isDealtWith && !hasHeardMore(state.heard, schedule.heard)) continue;
    schedules.delete(id);
    // A remembered list may be older than the schedule, and so must not delete it.
    if (known.state === 'fresh') known.scheduleStore.end(schedule);
  }
  return { ...known, schedules };
}
