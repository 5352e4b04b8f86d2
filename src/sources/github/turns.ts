// This file works out whose turn it is on an issue, from who spoke last.
import { MINUTE_MS } from '../../core/clock';
import type { Candidate, SourcePoints } from '../../core/lists';
import type { HttpClient } from '../http/client';
import { readPages, listRows } from '../http/pages';
import type { CommentThread } from './cache';
import { Comment, isSameLogin, Pull, PullReview, readRepository, type Issue } from './issues';

const YOUR_TURN: SourcePoints = { code: 'your-turn', points: 12, why: 'waiting for your reply' };
const YOUR_REVIEW: SourcePoints = { ...YOUR_TURN, why: 'waiting for your review' };

/** An issue ranks last for this long after the user has replied to it. */
const IN_HAND_MS = 45 * MINUTE_MS;
const IN_HAND: SourcePoints = {
  code: 'in-hand',
  points: -40,
  why: 'you have just replied',
};

const isPull = ({ pull_request, html_url }: Issue): boolean =>
  Boolean(pull_request) || /\/pull\/\d+$/.test(html_url);

const isBot = (user: Comment['user']): boolean =>
  user?.type === 'Bot' || (user?.login.endsWith('[bot]') ?? false);

const toStamp = ({ updated_at, comments }: Issue): string => `${updated_at} ${comments ?? ''}`;

export const toIssuePath = (issue: Issue, kind: 'issues' | 'pulls' = 'issues'): string =>
  `/repos/${readRepository(issue)}/${kind}/${issue.number}`;

/** Reads all that was said on an issue. With `mayAsk`, it also finds whether a pull request asks for this user's review. */
export async function readThread(
  api: HttpClient,
  issue: Issue,
  known: CommentThread | undefined,
  { login, mayAsk }: { login: string; mayAsk: boolean },
): Promise<CommentThread> {
  const readAt = Date.now();
  const pull = isPull(issue) ? toIssuePath(issue, 'pulls') : undefined;
  const [pages, reviews, lineComments, request] = await Promise.all([
    readPages(api, `${toIssuePath(issue)}/comments`, Comment, known?.pages),
    pull ? readPages(api, `${pull}/reviews`, PullReview, known?.reviews) : undefined,
    pull ? readPages(api, `${pull}/comments`, Comment, known?.lineComments) : undefined,
    mayAsk ? readRequest(api, issue, known?.request, login) : undefined,
  ]);
  return { readAt, stamp: toStamp(issue), pages, reviews, lineComments, request };
}

/** A reviewer leaves the list by submitting a review, so one who is in it after that has been asked again. */
export async function readRequest(
  api: HttpClient,
  issue: Issue,
  known: CommentThread['request'],
  login: string,
): Promise<CommentThread['request']> {
  const reply = await api.get(api.url(toIssuePath(issue, 'pulls')), Pull, known?.etag);
  if (!reply) return known;
  const { state, draft, requested_reviewers: reviewers } = reply.body;
  const isNamed = reviewers?.some((user) => isSameLogin(user, login)) ?? false;
  return { etag: reply.etag, isAsked: state === 'open' && !draft && isNamed };
}

/** A thread holds for as long as the list shows its issue unchanged. */
export const stillHolds = (thread: CommentThread, issue: Issue): boolean =>
  thread.stamp === toStamp(issue) && (!isPull(issue) || thread.reviews !== undefined);

interface Remark {
  isMine: boolean;
  at: number;
}

/**
 * Lists what people have said, oldest first. A request for a review counts as somebody else's remark.
 * It has no time, but is known to have come after the user's last review.
 */
function listRemarks(thread: CommentThread, login: string, isAsked: boolean): Remark[] {
  const { pages, reviews = [], lineComments = [] } = thread;
  const toRemarks = (user: Comment['user'], at: string | null | undefined): Remark[] => {
    const isMine = isSameLogin(user, login);
    return at && (isMine || !isBot(user)) ? [{ isMine, at: Date.parse(at) }] : [];
  };
  const reviewed = listRows(reviews).flatMap(({ user, submitted_at: at }) => toRemarks(user, at));
  const reviewedAt = reviewed.findLast(({ isMine }) => isMine)?.at ?? 0;
  return [
    ...listRows([...pages, ...lineComments]).flatMap(({ user, created_at: at }) =>
      toRemarks(user, at),
    ),
    ...reviewed,
    ...(isAsked ? [{ isMine: false, at: reviewedAt + 1 }] : []),
  ].sort((a, b) => a.at - b.at);
}

/** A turn is what the conversation on an issue means for the user. */
export interface Turn extends Pick<Candidate, 'sourcePoints' | 'answer'> {
  /** The pull request waits for the user's review. */
  isAsked: boolean;
  heard: Heard;
}

/** This is how much other people had said on an issue: the time of their last remark, and how many there were if that is known. */
export interface Heard {
  at: number;
  count?: number | undefined;
}

/** GitHub's times are whole seconds, so the count tells a second remark within one. */
export const hasHeardMore = (now: Heard, then: Heard): boolean =>
  now.count !== undefined && (now.at > then.at || now.count > (then.count ?? Infinity));

/** Works out whose turn it is. Without the issue's thread, this goes by what the list and the search show. */
export function weighTurn(
  issue: Issue,
  thread: CommentThread | undefined,
  { login, mayAsk }: { login: string; mayAsk: boolean },
): Turn {
  const isAsked = mayAsk && issue.state === 'open' && (thread?.request?.isAsked ?? true);
  const whenSilent = isSameLogin(issue.user, login) ? undefined : YOUR_TURN;
  const review = isAsked ? YOUR_REVIEW : undefined;
  if (!thread) {
    const sourcePoints = review ?? (issue.comments ? YOUR_TURN : whenSilent);
    return { isAsked, sourcePoints, heard: { at: Date.parse(issue.updated_at) } };
  }
  const remarks = listRemarks(thread, login, isAsked);
  const others = remarks.filter(({ isMine }) => !isMine);
  const heard = { at: others.at(-1)?.at ?? 0, count: others.length };
  const last = remarks.at(-1);
  if (!last?.isMine)
    return { isAsked, heard, sourcePoints: review ?? (last ? YOUR_TURN : whenSilent) };
  return {
    isAsked,
    heard,
    sourcePoints: review ?? { ...IN_HAND, until: last.at + IN_HAND_MS },
    answer: `${remarks.length - others.length} ${last.at}`,
  };
}
