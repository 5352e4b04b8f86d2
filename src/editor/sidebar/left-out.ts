import { problemInWords } from '../../core/answers';
import type { Clock } from '../../core/clock';
import { groupBy } from '../../core/collections';
import { REASONS } from '../../core/lists';
import { capitalized, count, noteName } from '../../core/words';
import { sourceTitle } from '../../sources';
import { STORE_TITLES } from '../../sources/words';
import type { Content } from '../engine/protocol';
import { type Row, group, paged } from './row';
import { omissionRow } from './task-rows';

/** Each problem with its cause, and the omissions by reason, less those that Waiting or Upcoming explains. */
export function leftOutGroup(content: Content, clock: Clock): Row[] {
  const { waiting, upcoming, problems } = content;
  const listed = new Set([...waiting, ...upcoming].map(({ id }) => id));
  const omitted = content.omitted.filter(
    ({ task, reason }) =>
      !(listed.has(task.id) && (reason === 'waiting' || reason === 'not-started')),
  );
  const problemRow = (problem: Content['problems'][number], index: number): Row => ({
    id: `left-out/problem ${index} ${problem.path ?? problem.source}`,
    label: problem.path
      ? noteName(problem.path)
      : problem.store
        ? STORE_TITLES[problem.store]
        : sourceTitle(problem.source),
    description: problem.message,
    tooltip: () => [problemInWords(problem)],
    icon: 'warning',
    tone: 'warning',
    ...(problem.path
      ? { opens: { path: problem.path, line: problem.line } }
      : { command: 'freshlist.freshnessReport' }),
  });
  const rows = (limit: number): Row[] => [
    ...paged('left-out/problems', problems, limit, problemRow),
    ...[...groupBy(omitted, ({ reason }) => reason)].flatMap(([reason, omissions]) => {
      const id = `left-out/${reason}`;
      return group(
        id,
        capitalized(REASONS[reason]),
        omissions.length,
        (its) => paged(id, omissions, its, (omission) => omissionRow(omission, clock)),
        { isExpanded: reason !== 'superseded' && reason !== 'marker' },
      );
    }),
  ];
  const size = omitted.length + problems.length;
  if (problems.length === 0) return group('left-out', 'Left out', size, rows);
  const note =
    problems.length < size ? `with ${count(problems.length, 'problem')}` : 'could not be read';
  return group('left-out', 'Left out', size, rows, { note, isExpanded: true });
}
