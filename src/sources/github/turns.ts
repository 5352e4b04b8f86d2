// This file works out whose turn it is on an issue, from who spoke last.
import { MINUTE_MS } from '../../core/clock';
import type { SourcePoints } from '../../core/lists';
import type { HttpClient } from '../http/client';
import { readPages, listRows } from '../http/pages';
import type { CommentThread } from './cache';
import { Comment, isSameLogin, PullReview, readRepository, type Issue } from './issues';

const YOUR_TURN: SourcePoints = { code: 'your-turn', points: 12, why: 'waiting for your reply' };

/** An issue counts as dealt with for this long after the user has replied to it. */
const IN_HAND_MS = 45 * MINUTE_MS;
const IN_HAND: SourcePoints = {
  code: 'in-hand',
  points: -40,
  why: 'you have just replied',
  holdsBack: true,
};

const isPull = ({ pull_request, html_url }: Issue): boolean =>
  Boolean(pull_request) || /\/pull\/\d+$/.test(html_url);

const isBot = (user: Comment['user']): boolean =>
  user?.type === 'Bot' || (user?.login.endsWith('[bot]') ?? false);

const toStamp = ({ updated_at, comments }: Issue): string => `${updated_at} ${comments ?? ''}`;

export const toIssuePath = (issue: Issue, kind: 'issues' | 'pulls' = 'issues'): string =>
  `/repos/${readRepository(issue)}/${kind}/${issue.number}`;

export async function readThread(
  api: HttpClient,
  issue: Issue,
  known: CommentThread | undefined,
): Promise<CommentThread> {
  const readAt = Date.now();
  const pull = isPull(issue) ? toIssuePath(issue, 'pulls') : undefined;
  const [pages, reviews, lineComments] = await Promise.all([
    readPages(api, `${toIssuePath(issue)}/comments`, Comment, known?.pages),
    pull ? readPages(api, `${pull}/reviews`, PullReview, known?.reviews) : undefined,
    pull ? readPages(api, `${pull}/comments`, Comment, known?.lineComments) : undefined,
  ]);
  return { readAt, stamp: toStamp(issue), pages, reviews, lineComments };
}

/** A thread holds for as long as the list shows its issue unchanged. */
export const stillHolds = (thread: CommentThread, issue: Issue): boolean =>
  thread.stamp === toStamp(issue) && (!isPull(issue) || thread.reviews !== undefined);

/** Gives an issue points for who spoke last. Without the issue's thread, this goes by what the list shows. */
export function weighTurn(
  issue: Issue,
  thread: CommentThread | undefined,
  login: string,
): SourcePoints | undefined {
  const whenSilent = isSameLogin(issue.user, login) ? undefined : YOUR_TURN;
  if (!thread) return issue.comments ? YOUR_TURN : whenSilent;
  const { pages, reviews = [], lineComments = [] } = thread;
  const comments = listRows([...pages, ...lineComments]);
  const last = [
    ...comments.map(({ user, created_at: at }) => ({ user, at })),
    ...listRows(reviews).flatMap(({ user, submitted_at: at }) => (at ? { user, at } : [])),
  ]
    .filter(({ user }) => isSameLogin(user, login) || !isBot(user))
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at))
    .at(-1);
  if (!last) return whenSilent;
  return isSameLogin(last.user, login)
    ? { ...IN_HAND, until: Date.parse(last.at) + IN_HAND_MS }
    : YOUR_TURN;
}
