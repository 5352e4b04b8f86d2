import * as z from 'zod';
import { buildDayReader, type Calendar } from '../../core/clock';
import { hasCome, type Day } from '../../core/day';
import type { Candidate } from '../../core/lists';
import type { Task } from '../../core/task';
import { revisionFrom } from '../../disk/digest';
import { readPriority } from './labels';
import { issueAt } from './links';
import { withNotes } from '../contract/notes';
import type { DayLists } from '../contract/source';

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
  created_at: time,
  updated_at: time,
  closed_at: time.nullish(),
});

export const Comment = z.object({ user: User.nullish(), created_at: time });

/** A review that is still a draft has no time. */
export const PullReview = z.object({ user: User.nullish(), submitted_at: time.nullish() });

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

export type ReplyState = Pick<Candidate, 'sourcePoints' | 'verification'>;

export function toCandidates(
  issues: Issue[],
  replyStates: Map<string, ReplyState>,
  calendar: Calendar,
): Candidate[] {
  const findDay = buildDayReader(calendar);
  return issues.map((issue) => {
    const alias = issueAt(issue.html_url)?.alias;
    const waitingSince = findDay(Date.parse(issue.created_at));
    return {
      task: withNotes(toTask(issue, findDay), issue.body),
      aliases: alias ? [alias] : [],
      body: issue.body ?? '',
      ...(issue.state === 'open' && { ...replyStates.get(toIssueId(issue)), waitingSince }),
    };
  });
}

export function buildLists(today: Day, issues: Candidate[], closedLinks: string[]): DayLists {
  const lists: DayLists = { today: [], inbox: [], logbook: [] };
  const finishedEarlier = [...closedLinks];
  for (const issue of issues) {
    const { task, aliases = [] } = issue;
    if (task.status === 'open') lists[hasCome(task.due, today) ? 'today' : 'inbox'].push(issue);
    else if (task.doneOn === today) lists.logbook.push(issue);
    else finishedEarlier.push(...aliases);
  }
  return { ...lists, finishedEarlier };
}

function toTask(issue: Issue, findDay: (instant: number) => Day): Task {
  const { state, state_reason, closed_at, labels, milestone } = issue;
  const isOpen = state === 'open';
  const isDropped =
    state_reason === 'not_planned' ||
    state_reason === 'duplicate' ||
    issue.pull_request?.merged_at === null;
  const tags = (labels ?? []).flatMap((label) =>
    typeof label === 'string' ? label : (label.name ?? []),
  );
  return {
    id: toIssueId(issue),
    revision: revisionFrom([issue.title, state, state_reason, labels, milestone, issue.comments]),
    source: 'github',
    kind: 'issue',
    title: issue.title,
    status: isOpen ? 'open' : isDropped ? 'cancelled' : 'done',
    tags,
    priority: readPriority(tags),
    url: issue.html_url,
    project: readRepository(issue),
    // A milestone is due on a date. Its time of day is GitHub's filler, and must not shift it.
    due: milestone?.due_on?.slice(0, 10),
    doneOn: !isOpen && closed_at ? findDay(Date.parse(closed_at)) : undefined,
  };
}
