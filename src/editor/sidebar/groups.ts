import { ACTIONS } from '../../actions';
import type { ProjectSummary } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { isolate } from '../../core/direction';
import { needsQuotes } from '../../core/drift';
import { isForgotten, upcomingDay, type Task } from '../../core/task';
import { capitalized, dateInWords, dayInWords, plainTitle, shorten } from '../../core/words';
import { sourceTitle } from '../../sources';
import { homeOf } from '../../sources/words';
import type { Branch, Content, Snapshot } from '../engine/protocol';
import { whenRead } from '../freshness';
import { agentsGroup } from './agents';
import { branchRow, rowsIn, viewRow } from './branch-rows';
import { dailyNoteGroup } from './daily-note';
import { leftOutGroup } from './left-out';
import { noticesOf } from './notices';
import { group, paged, type Row } from './row';
import { fallbackRow, suggestionRow, taskRow, taskTree } from './task-rows';

const EXPANDED = { isExpanded: true };
const TODAY = { ...EXPANDED, drop: { command: 'doToday' } };
/** Past this many, overdue tasks would push the day's own off the first screen. */
const MOST_OVERDUE_MIXED_IN = 5;
const PROJECT_MENU = ACTIONS.filter(({ inputs }) => inputs[0]?.type === 'project')
  .flatMap(({ commands }) => commands)
  .map(({ id }) => id);

/** The sidebar's top level. */
export function groupsOf(snapshot: Snapshot): Row[] {
  const { content, clock } = snapshot;
  const { next, fallback, today, inbox, upcoming, waiting, page, logbook, branches } = content;
  const nextRows = (): Row[] => [
    ...next.map((each) => suggestionRow(each, clock)),
    ...fallback.map((each) => fallbackRow(each, clock)),
  ];

  const logbookRows = (limit: number): Row[] =>
    paged('logbook', logbook, limit, (task) => taskRow('logbook', task, clock));
  const viewRows = (views: Branch[]): Row[] =>
    views.map((view) => viewRow(view, clock, whenRead(snapshot)));
  return [
    ...noticesOf(content),
    ...group('next', 'Next up', next.length + fallback.length, nextRows, EXPANDED),
    ...group('today', 'Today', today.length, (limit) => todayRows(today, clock, limit), TODAY),
    ...agentsGroup(content.agents, clock),
    ...group('inbox', 'Inbox', inbox.length, (limit) => inboxRows(inbox, clock, limit), {
      ...EXPANDED,
      menu: ['processInbox'],
    }),
    ...group('upcoming', 'Upcoming', upcoming.length, () => upcomingRows(upcoming, clock), {
      drop: { command: 'postpone' },
    }),
    ...group(
      'waiting',
      'Waiting',
      waiting.length,
      (limit) => taskTree('waiting', waiting, clock, limit),
      { drop: { command: 'wait' } },
    ),
    ...(branches.anytime.size > 0 ? [branchRow(branches.anytime, clock, !content.hasDays)] : []),
    ...viewRows(branches.views),
    ...projectsGroup(content, clock),
    ...(page ? [dailyNoteGroup(page, clock, viewRows(branches.daily))] : []),
    ...group('logbook', 'Logbook', logbook.length, logbookRows),
    ...leftOutGroup(content, clock),
  ];
}

function todayRows(today: Task[], clock: Clock, limit: number): Row[] {
  const { day } = clock;
  const forgotten = today.filter((task) => isForgotten(task, day));
  const current = today.filter((task) => !isForgotten(task, day));
  const isOverdue = ({ due, scheduled, noteDay, status }: Task): boolean =>
    status !== 'in-progress' &&
    noteDay !== day &&
    scheduled !== day &&
    (due ?? scheduled ?? day) < day;
  if (current.filter(isOverdue).length > MOST_OVERDUE_MIXED_IN)
    current.sort((a, b) => Number(isOverdue(a)) - Number(isOverdue(b)));
  const id = 'today/long overdue';
  return [
    ...taskTree('today', current, clock, limit),
    ...group(id, 'Long overdue', forgotten.length, (its) => taskTree(id, forgotten, clock, its), {
      tasks: forgotten,
      menu: ['postponeAll'],
      icon: 'history',
      tooltip: () => ['Dated over 30 days ago.'],
    }),
  ];
}

function inboxRows(inbox: Task[], clock: Clock, limit: number): Row[] {
  const bySource = groupBy(inbox, ({ source }) => source);
  if (bySource.size === 1) return taskTree('inbox', inbox, clock, limit);
  return [...bySource].flatMap(([source, tasks]) => {
    const id = `inbox/${source}`;
    return group(
      id,
      sourceTitle(source),
      tasks.length,
      (its) => taskTree(id, tasks, clock, its),
      EXPANDED,
    );
  });
}

function upcomingRows(upcoming: Task[], clock: Clock): Row[] {
  const today = clock.day;
  const byDay = groupBy(upcoming, (task) => upcomingDay(task, today) ?? today);
  return [...byDay].flatMap(([day, tasks]) => {
    const id = `upcoming/${day}`;
    const words = dayInWords(day, today);
    const label = capitalized(words);
    const note = words === dateInWords(day) ? undefined : dateInWords(day);
    const rows = (limit: number): Row[] =>
      paged(id, tasks, limit, (task) => ({
        ...taskRow('upcoming', task, clock),
        description: [
          task.due && (task.due === day ? 'due' : `due ${dayInWords(task.due, today)}`),
          !task.noteDay && homeOf(task, today),
        ]
          .filter(Boolean)
          .join(' · '),
      }));
    return group(id, label, tasks.length, rows, {
      ...EXPANDED,
      note,
      drop: { command: 'postpone', values: { when: day } },
    });
  });
}

function projectsGroup({ projects, branches }: Content, clock: Clock): Row[] {
  const drifting = projects.filter(({ drift }) => drift.length > 0).length;
  const note = drifting > 0 ? `${drifting} drifting` : undefined;
  const rows = (limit: number): Row[] =>
    paged('projects', projects, limit, (project, index) =>
      projectRow(project, branches.projects[index], clock),
    );
  return group('projects', 'Projects', projects.length, rows, { note });
}

function projectRow(
  { name, path, nextAction, drift }: ProjectSummary,
  tasks: Branch | undefined,
  clock: Clock,
): Row {
  const action = isolate(shorten(plainTitle(nextAction ?? '').replace(/\s+/g, ' '), 300));
  const menu = PROJECT_MENU.filter((id) => id !== 'quoteNextAction' || drift.some(needsQuotes));
  const warnings = drift.map(({ kind, message, line }, index): Row => ({
    project: name,
    menu,
    id: `projects/${path}/${kind} ${index}`,
    label: message,
    tooltip: () => [message],
    icon: 'warning',
    isWarning: true,
    opens: { path, line },
  }));
  return {
    id: `projects/${path}`,
    label: name,
    description: action,
    tooltip: () => [
      name,
      action && `Next action: ${action}`,
      drift.map(({ message }) => message).join('\n'),
    ],
    icon: 'project',
    project: name,
    menu,
    drop: { command: 'moveTo', values: { target: name } },
    isWarning: drift.length > 0,
    opens: { path },
    ...(tasks &&
      tasks.size + drift.length > 0 && {
        branch: branchRow(tasks, clock).branch,
        children: (limit: number) => [...warnings, ...rowsIn(tasks, clock, limit)],
        isExpanded: drift.length > 0,
      }),
  };
}
