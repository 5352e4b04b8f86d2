import { tasksOf } from '../../core/lists';
import type { Task } from '../../core/task';
import type { Branch, Content } from '../engine/protocol';

/** Every task that has a row. One that is in two groups comes twice. */
export const tasksIn = (content: Content): Task[] => [
  ...tasksOf([...content.next, ...content.fallback]),
  ...Object.values(content.branches).flat().flatMap(tasksInBranch),
  ...content.today,
  ...content.inbox,
  ...content.upcoming,
  ...content.waiting,
  ...content.agents,
  ...(content.page?.checks ?? []),
  ...content.logbook,
  ...tasksOf(content.omitted),
];

/** The same lists in the same order, with each task replaced. */
export const mapTasks = (content: Content, replace: (task: Task) => Task): Content => ({
  ...content,
  next: content.next.map((each) => ({ ...each, task: replace(each.task) })),
  fallback: content.fallback.map((each) => ({ ...each, task: replace(each.task) })),
  branches: {
    anytime: mapBranch(content.branches.anytime, replace),
    oldCaptures: mapBranch(content.branches.oldCaptures, replace),
    projects: content.branches.projects.map((each) => mapBranch(each, replace)),
    views: content.branches.views.map((each) => mapBranch(each, replace)),
    daily: content.branches.daily.map((each) => mapBranch(each, replace)),
  },
  today: content.today.map(replace),
  inbox: content.inbox.map(replace),
  upcoming: content.upcoming.map(replace),
  waiting: content.waiting.map(replace),
  agents: content.agents.map(replace),
  page: content.page && { ...content.page, checks: content.page.checks.map(replace) },
  logbook: content.logbook.map(replace),
  omitted: content.omitted.map((each) => ({ ...each, task: replace(each.task) })),
});

const tasksInBranch = ({ shown }: Branch): Task[] =>
  shown ? [...shown.tasks, ...shown.branches.flatMap(tasksInBranch)] : [];

const mapBranch = ({ shown, ...branch }: Branch, replace: (task: Task) => Task): Branch => ({
  ...branch,
  shown: shown && {
    ...shown,
    tasks: shown.tasks.map(replace),
    branches: shown.branches.map((each) => mapBranch(each, replace)),
  },
});
