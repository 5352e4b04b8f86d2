import { ACTIONS } from '../../changes/actions';
import type { ProjectSummary } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { isolate } from '../../core/direction';
import { needsQuotes } from '../../core/drift';
import type { Task } from '../../core/task';
import { plainTitle, shorten } from '../../core/words';
import { sourceTitle } from '../../sources';
import type { Branch, Content, Snapshot } from '../engine/protocol';
import { whenRead } from '../window/freshness';
import { agentsGroup } from './agents';
import { branchRow, rowsIn, viewRow } from './branch-rows';
import { dailyNoteGroup } from './daily-note';
import { leftOutGroup } from './left-out';
import { noticesOf } from './notices';
import { dropTarget, group, paged, type Row } from './row';
import { fallbackRow, suggestionRow, taskRow, taskTree } from './task-rows';
import { ONTO_TODAY, todayGroup } from './today';
import { upcomingGroup } from './upcoming';

const EXPANDED = { isExpanded: true };
const PROJECT_MENU = ACTIONS.filter(({ inputs }) => inputs[0]?.type === 'project')
  .flatMap(({ commands }) => commands)
  .map(({ id }) => id);

/** The sidebar's top level. */
export function groupsOf(snapshot: Snapshot): Row[] {
  const { content, clock } = snapshot;
  const { next, fallback, today, upcoming, waiting, page, logbook, branches } = content;
  const nextRows = (): Row[] => [
    ...next.map((each) => suggestionRow(each, clock)),
    ...fallback.map((each) => fallbackRow(each, clock)),
  ];

  const logbookRows = (limit: number): Row[] =>
    paged('logbook', logbook, limit, (task) => taskRow('logbook', task, clock));
  const viewRows = (views: Branch[]): Row[] =>
    views.map((view) => viewRow(view, clock, whenRead(snapshot)));
  const anytimeRow: Row = {
    ...branchRow(branches.anytime, clock, !content.hasDays),
    whyNoDrop: 'Anytime holds only what is in no other group.',
  };
  const notices = noticesOf(content);
  // With nothing read, empty groups would pass for an empty week.
  if (snapshot.report.sources.every(({ state }) => state === 'failed'))
    return [...notices, ...leftOutGroup(content, clock)];
  // The notice of an empty day takes drops, but it is withheld while a source is slow or down.
  const lacksToday = today.length === 0 && !notices.some(({ drop }) => drop);
  return [
    ...notices,
    ...group('next', 'Next up', next.length + fallback.length, nextRows, {
      ...EXPANDED,
      whyNoDrop: 'Next up follows the ranking.',
    }),
    ...(lacksToday
      ? [{ id: 'today/empty', label: 'Today', drop: ONTO_TODAY }]
      : todayGroup(today, clock)),
    ...agentsGroup(content.agents, clock),
    ...inboxGroup(content, clock),
    upcomingGroup(upcoming, clock),
    dropTarget(waiting.length, {
      id: 'waiting',
      label: 'Waiting',
      description: waiting.length > 0 ? String(waiting.length) : undefined,
      children: (limit) => taskTree('waiting', waiting, clock, limit),
      drop: { command: 'wait' },
    }),
    ...(branches.anytime.size > 0 ? [anytimeRow] : []),
    ...viewRows(branches.views),
    ...projectsGroup(content, clock),
    ...(page ? [dailyNoteGroup(page, clock, viewRows(branches.daily))] : []),
    ...group('logbook', 'Logbook', logbook.length, logbookRows, {
      whyNoDrop: 'A task goes to the Logbook when it is ticked.',
    }),
    ...leftOutGroup(content, clock),
  ];
}

/** It ends with a row for the captures that are too old to be listed, and is there for that row alone too. */
function inboxGroup({ inbox, branches: { oldCaptures } }: Content, clock: Clock): Row[] {
  const older: Row[] =
    oldCaptures.size > 0
      ? [
          {
            ...branchRow(oldCaptures, clock),
            tooltip: () => ['Captures in daily notes that are too old to carry over.'],
          },
        ]
      : [];
  if (inbox.length + older.length === 0) return [];
  return [
    {
      id: 'inbox',
      label: 'Inbox',
      description: String(inbox.length),
      children: (limit) => [...inboxRows(inbox, clock, limit), ...older],
      isExpanded: true,
      menu: inbox.length > 0 ? ['processInbox'] : [],
      whyNoDrop: 'The Inbox holds only what has not been planned yet.',
    },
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

function projectsGroup({ projects, branches }: Content, clock: Clock): Row[] {
  const drifting = projects.filter(({ drift }) => drift.length > 0).length;
  const note = drifting > 0 ? `${drifting} drifting` : undefined;
  const rows = (limit: number): Row[] =>
    paged('projects', projects, limit, (project, index) =>
      projectRow(project, branches.projects[index], clock),
    );
  return group('projects', 'Projects', projects.length, rows, {
    note,
    whyNoDrop: 'That is the list of projects, and not one of them.',
  });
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
    tone: 'warning',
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
    tone: drift.length > 0 ? 'warning' : undefined,
    opens: { path },
    ...(tasks &&
      tasks.size + drift.length > 0 && {
        branch: branchRow(tasks, clock).branch,
        children: (limit: number) => [...warnings, ...rowsIn(tasks, clock, limit)],
        isExpanded: drift.length > 0,
      }),
  };
}
