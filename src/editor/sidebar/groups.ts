import { ACTIONS } from '../../changes/actions';
import { toNoteKey } from '../../core/address';
import type { ProjectSummary } from '../../core/review';
import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { isolate } from '../../core/direction';
import { needsQuotes } from '../../core/drift';
import type { Task } from '../../core/task';
import { orderSuggestions } from '../../core/timing';
import { plainTitle, shorten } from '../../core/words';
import { sourceTitle } from '../../sources';
import type { FoldedList, SidebarLists, DaySnapshot } from '../engine/protocol';
import { whenRead } from '../window/freshness';
import { hasTasks } from '../../sources';
import { agentChangesRow, agentsGroup } from './agents';
import { foldedRow, rowsIn, viewRow } from './folded-rows';
import { dailyNoteGroup } from './daily-note';
import { leftOutGroup } from './left-out';
import { nextEventRow } from './next-event';
import { listNotices } from './notices';
import { group, listGroup, type Row, warn } from './row';
import { fallbackRow, suggestionRow, taskGroup, taskRow, taskTree } from './task-rows';
import { todayGroup } from './today';
import { upcomingGroup } from './upcoming';

const NEXT_UP = { id: 'next', label: 'Next up', isExpanded: true };
const PROJECT_MENU = ACTIONS.filter(({ inputs }) => inputs[0]?.type === 'project')
  .flatMap(({ commands }) => commands)
  .map(({ id }) => id);

/** Builds the sidebar's top level. */
export function buildGroups(snapshot: DaySnapshot): Row[] {
  const { lists, clock } = snapshot;
  const { next, fallback, today, upcoming, waiting, outlines, logbook, folded } = lists;
  const notices = listNotices(lists);
  // With nothing read, empty groups would pass for an empty week.
  if (snapshot.sources.filter(hasTasks).every(({ state }) => state === 'failed'))
    return [...notices, ...leftOutGroup(lists, clock)];
  const viewRows = (views: FoldedList[]): Row[] =>
    views.map((view) => viewRow(view, clock, whenRead(snapshot)));
  return [
    ...notices,
    ...agentChangesRow(lists.agentChanges),
    ...nextEventRow(snapshot.nowAndNext.event, clock),
    ...listGroup(NEXT_UP, orderSuggestions(next, fallback), (each) =>
      (next.includes(each) ? suggestionRow : fallbackRow)(each, clock),
    ),
    // The notice of an empty day takes drops in Today's place.
    ...(notices.some(({ drop }) => drop) ? [] : todayGroup(today, clock)),
    ...agentsGroup(lists, clock),
    ...inboxGroup(lists, clock),
    upcomingGroup(upcoming, clock),
    ...taskGroup({ id: 'waiting', label: 'Waiting', drop: { command: 'wait' } }, waiting, clock),
    ...(folded.anytime.size > 0 ? [foldedRow(folded.anytime, clock, !lists.hasDays)] : []),
    ...viewRows(folded.views),
    ...projectsGroup(lists, clock),
    ...outlines.map((outline) => {
      const blocks = folded.daily.filter(({ vault }) => vault === outline.vault);
      return dailyNoteGroup(outline, clock, viewRows(blocks));
    }),
    ...listGroup({ id: 'logbook', label: 'Logbook' }, logbook, (task) =>
      taskRow('logbook', task, clock),
    ),
    ...leftOutGroup(lists, clock),
  ];
}

/** The Inbox ends with a row for the captures that are too old to be listed, and is there for that row alone too. */
function inboxGroup({ inbox, folded: { oldCaptures } }: SidebarLists, clock: Clock): Row[] {
  const tooltip = (): string[] => ['Captures in daily notes that are too old to carry over.'];
  const older = oldCaptures.size > 0 ? [{ ...foldedRow(oldCaptures, clock), tooltip }] : [];
  const menu = inbox.length > 0 ? ['processInbox'] : [];
  return group(
    { id: 'inbox', label: 'Inbox', description: String(inbox.length), isExpanded: true, menu },
    inbox.length + older.length,
    (limit) => [...inboxRows(inbox, clock, limit), ...older],
  );
}

function inboxRows(inbox: Task[], clock: Clock, limit: number): Row[] {
  const bySource = groupBy(inbox, ({ source }) => source);
  if (bySource.size === 1) return taskTree('inbox', inbox, clock, limit);
  return [...bySource].flatMap(([source, tasks]) =>
    taskGroup(
      { id: `inbox/${source}`, label: sourceTitle(source), isExpanded: true },
      tasks,
      clock,
    ),
  );
}

function projectsGroup({ projects, folded }: SidebarLists, clock: Clock): Row[] {
  const drifting = projects.filter(({ drift }) => drift.length > 0).length;
  const note = drifting > 0 && `${drifting} drifting`;
  return listGroup({ id: 'projects', label: 'Projects', note }, projects, (project, index) =>
    projectRow(project, folded.projects[index], clock),
  );
}

function projectRow(
  { name, vault, path, nextAction, drift }: ProjectSummary,
  tasks: FoldedList | undefined,
  clock: Clock,
): Row {
  const action = isolate(shorten(plainTitle(nextAction ?? '').replace(/\s+/g, ' '), 300));
  const menu = PROJECT_MENU.filter((id) => id !== 'quoteNextAction' || drift.some(needsQuotes));
  const id = `projects/${toNoteKey({ vault, path })}`;
  const warnings = drift.map(({ kind, message, line }, index): Row => ({
    project: name,
    vault,
    menu,
    id: `${id}/${kind} ${index}`,
    label: message,
    ...warn(message),
    opens: { vault, path, line },
  }));
  return {
    id,
    vault,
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
    drop: { command: 'moveTo', values: { target: name }, vault },
    tone: drift.length > 0 ? 'warning' : undefined,
    opens: { vault, path },
    ...(tasks &&
      tasks.size + drift.length > 0 && {
        fold: foldedRow(tasks, clock).fold,
        children: (limit: number) => [...warnings, ...rowsIn(tasks, clock, limit)],
        isExpanded: drift.length > 0,
      }),
  };
}
