import { problemInWords, type ProjectSummary } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { upcomingDay, type Task } from '../../core/task';
import {
  SOURCE_TITLES,
  count,
  dateInWords,
  dayInWords,
  homeOf,
  noteName,
  plainTitle,
  shorten,
} from '../../core/words';
import type { DailyPage } from '../../sources/vault/pages';
import type { Content } from '../engine/protocol';
import { paged, type Row } from './row';
import { groupBy, omissionRow, suggestionRow, taskRow, taskTree } from './task-rows';

/** The sidebar's top level. Groups show counts, and empty ones are hidden. */
export function groupsOf(content: Content, clock: Clock): Row[] {
  const { next, today, inbox, upcoming, projects, page, logbook } = content;
  const drifting = projects.filter(({ drift }) => drift.length > 0).length;
  return [
    ...noticesOf(content),
    ...group('next', 'Next up', next.length, true, () =>
      next.map((each) => suggestionRow(each, clock)),
    ),
    ...group('today', 'Today', today.length, true, () => taskTree('today', today, clock)),
    ...group('inbox', 'Inbox', inbox.length, true, () => inboxRows(inbox, clock)),
    ...group('upcoming', 'Upcoming', upcoming.length, false, () => upcomingRows(upcoming, clock)),
    ...group(
      'projects',
      'Projects',
      projects.length,
      false,
      () => paged('projects', projects, projectRow),
      drifting > 0 && `${drifting} drifting`,
    ),
    ...(page ? [dailyNoteGroup(page, clock)] : []),
    ...group('logbook', 'Logbook', logbook.length, false, () =>
      paged('logbook', logbook, (task) => taskRow('logbook', task, clock)),
    ),
    ...leftOutGroup(content, clock),
  ];
}

function group(
  id: string,
  label: string,
  size: number,
  isExpanded: boolean,
  children: () => Row[],
  note?: string | false,
): Row[] {
  return size === 0
    ? []
    : [{ id, label, description: [size, note].filter(Boolean).join(' · '), isExpanded, children }];
}

/** A day that could not be read must never look like one with nothing in it. */
function noticesOf({ pending, down, isWhole, today }: Content): Row[] {
  const rows: Row[] = pending.map((name) => ({
    id: `pending/${name}`,
    label: `Reading ${SOURCE_TITLES[name]}…`,
    icon: 'loading~spin',
  }));
  if (down.includes('vault')) {
    rows.push(
      {
        id: 'fix/vault',
        label: 'Choose Vault',
        icon: 'folder-opened',
        command: 'freshlist.chooseVault',
      },
      {
        id: 'fix/configuration',
        label: 'Open Configuration',
        icon: 'gear',
        command: 'freshlist.openConfiguration',
      },
    );
  }
  if (down.includes('github'))
    rows.push({
      id: 'fix/github',
      label: 'Connect GitHub',
      icon: 'github',
      command: 'freshlist.connectGitHub',
    });
  if (down.some((name) => name !== 'vault'))
    rows.push({
      id: 'fix/settings',
      label: 'Open Settings',
      icon: 'gear',
      command: 'freshlist.openSettings',
    });
  if (today.length > 0 || pending.length > 0 || down.length > 0) return rows;
  return isWhole
    ? [{ id: 'empty', label: 'Nothing is open for today', icon: 'pass' }]
    : [
        {
          id: 'empty',
          label: 'Nothing is open in what could be read',
          icon: 'warning',
          isWarning: true,
        },
      ];
}

function inboxRows(inbox: Task[], clock: Clock): Row[] {
  const bySource = groupBy(inbox, ({ source }) => source);
  if (bySource.size === 1) return taskTree('inbox', inbox, clock);
  return [...bySource].flatMap(([source, tasks]) =>
    group(`inbox/${source}`, SOURCE_TITLES[source], tasks.length, true, () =>
      taskTree(`inbox/${source}`, tasks, clock),
    ),
  );
}

function upcomingRows(upcoming: Task[], clock: Clock): Row[] {
  const today = clock.day;
  return [...groupBy(upcoming, (task) => upcomingDay(task, today) ?? today)].flatMap(
    ([day, tasks]) => {
      const id = `upcoming/${day}`;
      const words = dayInWords(day, today);
      const label = words.charAt(0).toUpperCase() + words.slice(1);
      const rows = (): Row[] =>
        paged(id, tasks, (task) => ({
          ...taskRow('upcoming', task, clock),
          ...(task.due === day && { description: `due · ${homeOf(task, clock.day) ?? ''}` }),
        }));
      return group(
        id,
        label,
        tasks.length,
        true,
        rows,
        words !== dateInWords(day) && dateInWords(day),
      );
    },
  );
}

function projectRow({ name, path, nextAction, drift }: ProjectSummary): Row {
  const action = shorten(plainTitle(nextAction ?? '').replace(/\s+/g, ' '), 300);
  const warnings = drift.map(({ kind, message, line }, index): Row => ({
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
    isWarning: drift.length > 0,
    opens: { path },
    ...(drift.length > 0 && { children: () => warnings, isExpanded: true }),
  };
}

function dailyNoteGroup(
  { path, exists, headings, checks, previous, unsaved }: DailyPage,
  clock: Clock,
): Row {
  const headingRows = (): Row[] => {
    const seen = new Map<string, number>();
    const rows = headings.map(({ text }): Row => {
      const occurrence = seen.get(text) ?? 0;
      seen.set(text, occurrence + 1);
      return {
        id: `daily/heading ${occurrence} ${text}`,
        label: plainTitle(text),
        icon: 'symbol-text',
        opens: { path, heading: text, occurrence },
      };
    });
    return paged('daily/headings', rows, (row) => row);
  };
  const open: Row = exists
    ? { id: 'daily/open', label: "Open today's note", icon: 'go-to-file', opens: { path } }
    : {
        id: 'daily/create',
        label: "Create today's note",
        icon: 'new-file',
        command: 'freshlist.openTodaysNote',
      };
  return {
    id: exists ? 'daily' : 'daily/missing',
    label: 'Daily note',
    description: exists ? `${noteName(path)}${unsaved ? ' · unsaved' : ''}` : 'not created yet',
    tooltip: () => [path],
    isExpanded: !exists,
    children: () => [
      ...(headings.length > 0 ? headingRows() : [open]),
      ...paged('daily/checks', checks, (check) => taskRow('daily', check, clock)),
      ...(previous
        ? [
            {
              id: 'daily/previous',
              label: 'Previous note',
              description: noteName(previous),
              icon: 'history',
              opens: { path: previous },
            },
          ]
        : []),
    ],
  };
}

function leftOutGroup({ omitted, problems, tooOld }: Content, clock: Clock): Row[] {
  const problemRow = (problem: Content['problems'][number]): Row => ({
    id: `left-out/${problemInWords(problem)}`,
    label: problem.path ? noteName(problem.path) : SOURCE_TITLES[problem.source],
    description: problem.message,
    tooltip: () => [problemInWords(problem)],
    icon: 'warning',
    isWarning: true,
    ...(problem.path
      ? { opens: { path: problem.path, line: problem.line } }
      : { command: 'freshlist.freshnessReport' }),
  });
  const tooOldRow: Row = {
    id: 'left-out/too-old',
    label: count(tooOld, 'old task'),
    description: 'too old to carry over',
    tooltip: () => [
      'These are open in daily notes older than carryOverDays. Go to Task finds them.',
    ],
    icon: 'history',
    command: 'freshlist.goToTask',
  };
  const rows = (): Row[] => [
    ...paged('left-out/problems', problems, problemRow),
    ...paged('left-out', omitted, (omission) => omissionRow(omission, clock)),
    ...(tooOld > 0 ? [tooOldRow] : []),
  ];
  const size = omitted.length + problems.length + tooOld;
  return group(
    'left-out',
    'Left out',
    size,
    problems.length > 0,
    rows,
    problems.length > 0 &&
      (problems.length < size ? `with ${count(problems.length, 'problem')}` : 'could not be read'),
  );
}
