// This file finds out whose turn each issue is: from what is remembered, and by asking GitHub.
import { classifyError, summarizeError } from '../../core/refusal';
import { isPassing } from '../http/client';
import { isMine, type Assigned, type ReplyState } from './assigned';
import { isAssignedTo, Issue } from './issues';
import { findWhen } from './schedules';
import { hasHeardMore, readThread, stillHolds, toIssuePath, weighTurn } from './turns';

/** One read checks at most this many of the review requests that are out of sight. */
const MOST_WATCHED = 10;

/** Says whose turn each issue seems to be. `canVerify` is false for a remembered list, and if checks are turned off. */
export function weighIssues(known: Omit<Assigned, 'replyStates'>, canVerify: boolean): Assigned {
  const { login, foundIds } = known;
  const findThread = known.cache.threads();
  const replyStates = new Map<string, ReplyState>();
  for (const [id, issue] of known.issues) {
    const thread = findThread(id);
    const current = thread && stillHolds(thread, issue) ? thread : undefined;
    const turn = weighTurn(issue, current, { login, mayAsk: foundIds.has(id) });
    const check = turn.answer && !turn.isAsked ? undefined : 'pending';
    replyStates.set(id, { ...turn, verification: canVerify ? check : 'unverifiable' });
  }
  return endSchedules({ ...known, replyStates });
}

/** Says whether an issue's thread must be read before it is known who has spoken. */
export const isUnheard = ({ replyStates }: Assigned, id: string): boolean =>
  replyStates.get(id)?.heard.count === undefined;

/**
 * Checks the issues that may have to come back into sight, since nothing checks those before a
 * suggestion. The list shows when an assigned issue changes. The search lags, so its finds are asked about in turn.
 */
export function checkUnseen(known: Assigned): Promise<Assigned> {
  const { issues, schedules, foundIds, replyStates, clock } = known;
  const isScheduled = (id: string): boolean => findWhen(schedules.get(id), clock.day) !== undefined;
  const changed = [...issues.keys()].filter((id) => isScheduled(id) && isUnheard(known, id));
  const findThread = known.cache.threads();
  const watched = [...foundIds]
    .filter((id) => isScheduled(id) || !replyStates.get(id)?.isAsked)
    .map((id) => ({ id, readAt: findThread(id)?.readAt ?? 0 }))
    .sort((a, b) => a.readAt - b.readAt)
    .slice(0, MOST_WATCHED);
  return checkIssues(known, [...new Set([...changed, ...watched.map(({ id }) => id)])]);
}

/** Reads these issues' threads afresh. For a claim it reads each issue too, since the list lags. */
export async function checkIssues(
  before: Assigned,
  ids: string[],
  forClaim = false,
): Promise<Assigned> {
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
    const thread = await readThread(api, issue, findThread(id), asker);
    cache.rememberThread(id, thread);
    replyStates.set(id, weighTurn(issue, thread, asker));
    if (!forClaim) return;
    const now = (await api.getFresh(api.url(toIssuePath(issue)), Issue)).body;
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

/** A schedule ends for good once somebody else has spoken, or its issue has been closed or reviewed. */
function endSchedules(known: Assigned): Assigned {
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
