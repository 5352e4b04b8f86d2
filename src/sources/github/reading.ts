import { dropRepeatedProblems } from '../../core/answers';
import { toTasks } from '../../core/lists';
import { classifyError, summarizeError } from '../../core/refusal';
import { tidyNotes } from '../../core/task-notes';
import type { Reading } from '../contract/source';
import { isPassing } from '../http/client';
import { listRows } from '../http/pages';
import type { Assigned } from './assigned';
import type { GitHubCache, IssueList } from './cache';
import {
  toCandidates,
  toIssueId,
  isAssignedTo,
  Issue,
  buildLists,
  type ReplyState,
} from './issues';
import { checkLinks } from './linked';
import { toIssuePath, readThread, stillHolds, weighTurn } from './turns';

/** Says whose turn each issue seems to be. `canVerify` is false for a remembered list, and if checks are turned off. */
export function weighIssues(
  list: IssueList,
  cache: GitHubCache,
  canVerify: boolean,
): Pick<Assigned, 'login' | 'readAt' | 'issues' | 'replyStates'> {
  const { login } = list.me;
  // An issue that closed between the two requests is in both lists. The later state is the truth.
  const issues = new Map<string, Issue>();
  for (const issue of [...listRows(list.open), ...listRows(list.closed)]) {
    const other = issues.get(toIssueId(issue));
    if (!other || issue.updated_at >= other.updated_at) issues.set(toIssueId(issue), issue);
  }

  const findThread = cache.threads();
  const replyStates = new Map<string, ReplyState>();
  for (const [id, issue] of issues) {
    const thread = findThread(id);
    const current = thread && stillHolds(thread, issue) ? thread : undefined;
    const sourcePoints = weighTurn(issue, current, login);
    const check = sourcePoints?.holdsBack ? undefined : 'pending';
    replyStates.set(id, { sourcePoints, verification: canVerify ? check : 'unverifiable' });
  }
  return { login, readAt: list.readAt, issues, replyStates };
}

export function toReading(known: Assigned): Reading {
  const { state, readAt, issues, replyStates, login } = known;
  const candidates = toCandidates([...issues.values()], replyStates, known.calendar);
  const checks = new Map<string, Promise<Reading>>();
  const problems = [...known.problems, known.cache.problem ?? []].flat();
  return {
    status: {
      name: 'github',
      state,
      readAt: new Date(readAt).toISOString(),
      problems: dropRepeatedProblems(problems),
    },
    details: { API: known.base, Account: login },
    tasks: () => toTasks(candidates),
    lists: (day) => buildLists(day, candidates, known.closedLinks),
    readNotes: ({ id }) => Promise.resolve(tidyNotes(issues.get(id)?.body)),
    mayRecover: known.mayRecover,
    lookUpLinks: async (aliases) => toReading(await checkLinks(known, aliases)),
    verify(ids, { forClaim } = { forClaim: false }) {
      // Requests that share this reading share its checks. A claim's check must begin after the claim was taken.
      const shared = forClaim ? undefined : checks.get(ids.join());
      const checked = shared ?? verify(known, ids, forClaim).then(toReading);
      checks.set(ids.join(), checked);
      return checked;
    },
  };
}

async function verify(before: Assigned, ids: string[], forClaim: boolean): Promise<Assigned> {
  const { login, cache } = before;
  const issues = new Map(before.issues);
  const replyStates = new Map(before.replyStates);
  const problems = [...before.problems];
  let { mayRecover } = before;
  const api = before.connect();
  const findThread = cache.threads();
  const markUnverifiable = (id: string): void => {
    replyStates.set(id, { ...replyStates.get(id), verification: 'unverifiable' });
  };

  const check = async (id: string, issue: Issue): Promise<void> => {
    const thread = await readThread(api, issue, findThread(id));
    cache.rememberThread(id, thread);
    replyStates.set(id, { sourcePoints: weighTurn(issue, thread, login) });
    if (!forClaim) return;
    const now = await api.getFresh(api.url(toIssuePath(issue)), Issue);
    if (isAssignedTo(now, login) === false) issues.delete(id);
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
  return { ...before, issues, replyStates, problems, mayRecover };
}
