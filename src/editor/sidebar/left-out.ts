import { problemInWords } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { REASONS } from '../../core/lists';
import { capitalized, count, noteName } from '../../core/words';
import { sourceTitle } from '../../sources';
import { STORE_TITLES } from '../../sources/words';
import type { SidebarLists } from '../engine/protocol';
import { type Row, group, listGroup, paged, warn } from './row';
import { omissionRow } from './task-rows';

/** Lists each problem, and the omissions by reason, less those that Waiting or Upcoming explains. */
export function leftOutGroup(lists: SidebarLists, clock: Clock): Row[] {
  const { waiting, upcoming, problems } = lists;
  const listed = new Set([...waiting, ...upcoming].map(({ id }) => id));
  const omitted = lists.omitted.filter(
    ({ task, reason }) =>
      !(listed.has(task.id) && (reason === 'waiting' || reason === 'not-started')),
  );
  const rows = (limit: number): Row[] => [
    ...paged('left-out/problems', problems, limit, problemRow),
    ...[...groupBy(omitted, ({ reason }) => reason)].flatMap(([reason, omissions]) => {
      const isExpanded = reason !== 'superseded' && reason !== 'marker';
      const heading = { id: `left-out/${reason}`, label: capitalized(REASONS[reason]), isExpanded };
      return listGroup(heading, omissions, (omission) => omissionRow(omission, clock));
    }),
  ];
  const isExpanded = problems.length > 0;
  const note =
    isExpanded &&
    (omitted.length > 0 ? `with ${count(problems.length, 'problem')}` : 'could not be read');
  const size = omitted.length + problems.length;
  return group({ id: 'left-out', label: 'Left out', note, isExpanded }, size, rows);
}

function problemRow(problem: SidebarLists['problems'][number], index: number): Row {
  const { source, store, vault, path, line, message } = problem;
  return {
    id: `left-out/problem ${index} ${path ?? source}`,
    label: path ? noteName(path) : store ? STORE_TITLES[store] : sourceTitle(source),
    description: message,
    vault,
    ...warn(problemInWords(problem)),
    ...(path ? { opens: { vault, path, line } } : { command: 'freshnessReport' }),
  };
}
