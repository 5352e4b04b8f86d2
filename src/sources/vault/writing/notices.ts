import { groupBy } from '../../../core/collections';
import { hasCome, isAhead, type Day } from '../../../core/day';
import { describePassedDeadline, passesDeadline } from '../../../core/deadlines';
import { isDeferring, scheduledDayIn, type Edit } from '../../../core/edit';
import { REASONS } from '../../../core/lists';
import { tagsIn } from '../../../core/tags';
import { count, listInWords, plainTitle, shorten } from '../../../core/words';
import type { Entry } from '../../../markdown/entry';
import { anchorOf } from '../../../markdown/facts';
import { WAS_CANCELLED } from '../../source';
import { LeftOutRules } from '../lists/left-out';
import { projectOf } from '../lists/tasks';
import { noteDayOf, type NoteEntry } from '../scanning/notes';
import type { EditScope } from './current-notes';

const MOST_NAMED = 10;
const MOST_TITLES = 3;

/** A sentence about one task. */
export interface Effect {
  entry: Entry;
  notice: string;
}

/** All that an edit did to a task besides what was asked. */
export function sideEffects(before: Entry, after: Entry, edit: Edit, today: Day): string[] {
  const { due, scheduled, start, status, recurrence } = before;
  const lostTags =
    edit.kind === 'title' || edit.kind === 'start'
      ? tagsIn(before.title).filter((tag) => !tagsIn(after.title).includes(tag))
      : [];
  const isChanged = before.block !== after.block;
  const isRepeated = edit.kind === 'status' && edit.status === 'done' && after.status !== 'done';
  return [
    isDeferring(edit) &&
      hasCome(due, today) &&
      !isAhead(after.scheduled, today) &&
      'It is due, so it stays in Today. Move or clear its deadline to take it out.',
    (edit.kind === 'start' || isRepeated) &&
      scheduled &&
      !after.scheduled &&
      `Its scheduled date, ${scheduled}, was cleared.`,
    recurrence && !after.recurrence && 'It no longer repeats.',
    lostTags.length > 0 && `It no longer has #${lostTags.join(', #')}.`,
    edit.kind !== 'date' &&
      edit.kind !== 'postpone' &&
      due &&
      after.due !== due &&
      `Its deadline moved from ${due} to ${after.due ?? 'none'}.`,
    start && start !== scheduled && !after.start && `Its start date, ${start}, was cleared.`,
    status === 'cancelled' && after.status === 'done' && WAS_CANCELLED,
    status === 'done' && after.status === 'cancelled' && 'It had been done, and is now cancelled.',
    isChanged &&
      isRepeated &&
      after.scheduled &&
      `It repeats, and is now scheduled for ${after.scheduled}.`,
    recurrence &&
      edit.kind === 'postpone' &&
      before.kind !== 'file' &&
      anchorOf(before) !== anchorOf(after) &&
      'It recurs, so the series moves with it.',
    isChanged &&
      recurrence &&
      status !== 'done' &&
      edit.kind === 'status' &&
      edit.status === 'cancelled' &&
      'It recurred, and no next instance was added.',
  ].filter((notice) => typeof notice === 'string');
}

/** Each effect once. In a batch, it is led by the titles of the tasks that its "it" stands for. */
export function nameEffects(effects: Effect[], batchSize: number): string[] {
  return [...groupBy(effects, ({ notice }) => notice)].map(([notice, alike]) => {
    if (batchSize === 1) return notice;
    const titles = alike
      .slice(0, MOST_TITLES)
      .map(({ entry }) => `“${shorten(plainTitle(entry.title), 60)}”`);
    const unnamed = alike.length - titles.length;
    return `${listInWords(unnamed > 0 ? [...titles, `${unnamed} more`] : titles, 'and')}: ${notice}`;
  });
}

/** What an edit did to the lines that share a 🆔 with its tasks. Their dates may differ from the task's. */
export function effectsOnTwins(
  twins: NoteEntry[],
  successors: Map<Entry, Entry>,
  edit: Edit,
  today: Day,
): string[] {
  const changed = twins.filter(({ entry }) => successors.get(entry)?.block !== entry.block);
  if (changed.length === 0) return [];
  const day = scheduledDayIn(edit) ?? today;
  const effects = changed.flatMap(({ note, entry }) => {
    const after = successors.get(entry) ?? entry;
    return [
      ...sideEffects(entry, after, edit, today),
      ...(passesDeadline(day, after, today) ? [describePassedDeadline(after)] : []),
    ].map((effect) => `${note.path}:${entry.item.line}: ${effect}`);
  });
  const unnamed = effects.length - MOST_NAMED;
  return [
    `${count(changed.length, 'other line')} with the same 🆔 changed too.`,
    ...effects.slice(0, MOST_NAMED),
    ...(unnamed > 0 ? [`Those lines had ${count(unnamed, 'more side effect')}.`] : []),
  ];
}

/** For edits that should bring tasks into Today: what still keeps each out. */
export function stillLeftOut(
  lines: NoteEntry[],
  edits: Edit[],
  { contents, scan, today }: EditScope,
): string[] {
  const isForToday = (edit: Edit): boolean =>
    edit.kind === 'start' ||
    (edit.kind === 'postpone' && edit.day === today) ||
    (edit.kind === 'move' && lines.some((line) => noteDayOf(line) === today));
  if (!edits.some(isForToday)) return [];
  const rules = new LeftOutRules(contents, today);
  const verdicts = new Map(
    [...new Set(lines.map(({ note }) => note))].map((note) => {
      const all = rules.verdictsOf(note);
      return [note, new Map(note.entries.map((entry, index) => [entry, all[index]?.reason]))];
    }),
  );
  const effects = lines.flatMap(({ note, entry }) => {
    const isInactive = contents.inactiveStatusOf(projectOf(note.path, scan.layout.projectsFolder));
    const reason = verdicts.get(note)?.get(entry) ?? (isInactive ? 'inactive-project' : undefined);
    return reason ? { entry, notice: `It is ${REASONS[reason]}, so it stays out of Today.` } : [];
  });
  return nameEffects(effects, lines.length);
}
