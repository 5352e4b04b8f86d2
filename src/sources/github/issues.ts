import * as z from 'zod';
import { isDay, type Day } from '../../core/day';
import type { Task } from '../../core/task';
import { revisionFrom } from '../../disk/digest';
import { isBlockingLabel, readPriority } from './labels';

const time = z.string().refine((text) => !Number.isNaN(Date.parse(text)));
const REPOSITORY = /\/repos\/([\w.-]+\/[\w.-]+)$/;

export const User = z.object({ login: z.string(), type: z.string().nullish() });

/** An issue has only the fields that Freshlist uses, since the cache keeps whatever is parsed. */
export const Issue = z.object({
  number: z.int(),
  title: z.string(),
  body: z.string().nullish(),
  user: User.nullish(),
  pull_request: z.object({ merged_at: time.nullish() }).nullish(),
  state: z.string(),
  state_reason: z.string().nullish(),
  html_url: z.string().regex(/^https?:\/\//),
  repository_url: z.string().regex(REPOSITORY),
  labels: z.array(z.union([z.string(), z.object({ name: z.string().nullish() })])).nullish(),
  milestone: z.object({ due_on: time.nullish() }).nullish(),
  assignees: z.array(User.nullable()).nullish(),
  comments: z.number().nullish(),
  issue_dependencies_summary: z.object({ blocked_by: z.number().nullish() }).nullish(),
  created_at: time,
  updated_at: time,
  closed_at: time.nullish(),
});

export const Comment = z.object({ user: User.nullish(), created_at: time });

/** A review that is still a draft has no time. */
export const PullReview = z.object({ user: User.nullish(), submitted_at: time.nullish() });

export const Pull = z.object({
  state: z.string(),
  draft: z.boolean().nullish(),
  requested_reviewers: z.array(User.nullable()).nullish(),
});

export type Issue = z.infer<typeof Issue>;
export type Comment = z.infer<typeof Comment>;

export const readRepository = (issue: Issue): string =>
  REPOSITORY.exec(issue.repository_url)?.[1] ?? '';

export const toIssueId = (issue: Issue): string => `${readRepository(issue)}#${issue.number}`;

export const isSameLogin = (user: { login: string } | null | undefined, login: string): boolean =>
  user?.login.toLowerCase() === login.toLowerCase();

/** Returns undefined if the server did not list the assignees. */
export const isAssignedTo = ({ assignees }: Issue, login: string): boolean | undefined =>
  assignees?.some((user) => isSameLogin(user, login));

const listLabels = ({ labels }: Issue): string[] =>
  (labels ?? []).flatMap((label) => (typeof label === 'string' ? label : (label.name ?? [])));

export const isBlocked = (issue: Issue): boolean =>
  Boolean(issue.issue_dependencies_summary?.blocked_by) || listLabels(issue).some(isBlockingLabel);

/** A pull request that asks for the user's review has this tag, so that a filter can choose it or keep it out. */
const REVIEW_TAG = 'review-requested';

/** `when` is the day that the user has scheduled the issue for, or `someday`. */
export function toTask(
  issue: Issue,
  findDay: (instant: number) => Day,
  { isAsked, when }: { isAsked?: boolean | undefined; when?: string | undefined },
): Task {
  const { state, state_reason, closed_at, labels, milestone } = issue;
  const isOpen = state === 'open';
  const isDropped =
    state_reason === 'not_planned' ||
    state_reason === 'duplicate' ||
    issue.pull_request?.merged_at === null;
  const tags = listLabels(issue);
  return {
    id: toIssueId(issue),
    revision: revisionFrom([
      issue.title,
      state,
      state_reason,
      labels,
      milestone,
      issue.comments,
      ...(when ? [when] : []),
    ]),
    source: 'github',
    kind: 'issue',
    title: issue.title,
    status: isOpen ? 'open' : isDropped ? 'cancelled' : 'done',
    tags: isAsked ? [...tags, REVIEW_TAG] : tags,
    priority: readPriority(tags),
    url: issue.html_url,
    project: readRepository(issue),
    // A milestone is due on a date. Its time of day is GitHub's filler, and must not shift it.
    due: milestone?.due_on?.slice(0, 10),
    scheduled: when && isDay(when) ? when : undefined,
    doneOn: !isOpen && closed_at ? findDay(Date.parse(closed_at)) : undefined,
  };
}
