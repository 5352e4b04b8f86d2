import { hasCome, isAhead, type Day } from '../../core/day';
import { describePassedDeadline, passesDeadline } from '../../core/deadlines';
import { isDeferring, scheduledDayIn, type Edit } from '../../core/edit';
import { REASONS } from '../../core/lists';
import { summarize, type Effect } from '../../core/notices';
import { tagsIn } from '../../core/tags';
import { isOpen } from '../../core/task';
import { count, quoteTitle } from '../../core/words';
import type { Entry } from '../../markdown/tasks/entry';
import { findEstimate } from '../../markdown/fields/estimates';
import { findAnchor } from '../../markdown/fields/facts';
import { WAS_CANCELLED } from '../../sources/contract/source';
import { findProjectName } from '../tasks/tasks';
import { getNoteDay, type NoteEntry } from '../notes/note';
import type { DraftLine, EditScope } from './draft';

/** Describes all that an edit did to a task besides what was asked. */
export function describeSideEffects(before: Entry, after: Entry, edit: Edit, today: Day): Effect[] {
  const { due, scheduled, start, status, recurrence } = before;
  const lostTags =
    edit.kind === 'title' || edit.kind === 'start'
      ? tagsIn(before.title).filter((tag) => !tagsIn(after.title).includes(tag))
      : [];
  const lostEstimate =
    edit.kind === 'title' && !findEstimate(after.title) && findEstimate(before.title);
  const isChanged = before.block !== after.block;
  const isRepeated = edit.kind === 'status' && edit.status === 'done' && after.status !== 'done';
  return [
    isDeferring(edit) &&
      hasCome(due, today) &&
      !isAhead(after.scheduled, today) && {
        one: 'It is due, so it stays in Today. Move or clear its deadline to take it out.',
        several: 'are due, so they stay in Today. Move or clear their deadlines to take them out.',
      },
    (edit.kind === 'start' || isRepeated) &&
      scheduled &&
      !after.scheduled && {
        one: `Its scheduled date, ${scheduled}, was cleared.`,
        several: 'had their scheduled dates cleared.',
      },
    recurrence &&
      !after.recurrence && { one: 'It no longer repeats.', several: 'no longer repeat.' },
    lostTags.length > 0 && {
      one: `It no longer has #${lostTags.join(', #')}.`,
      several: `no longer have #${lostTags.join(', #')}.`,
    },
    lostEstimate && {
      one: `It no longer has its estimate of ${lostEstimate.amount.trim()}.`,
      several: 'no longer have estimates.',
    },
    edit.kind !== 'date' &&
      edit.kind !== 'postpone' &&
      due &&
      after.due !== due && {
        one: `Its deadline moved from ${due} to ${after.due ?? 'none'}.`,
        several: 'had their deadlines moved.',
      },
    start &&
      start !== scheduled &&
      !after.start && {
        one: `Its start date, ${start}, was cleared.`,
        several: 'had their start dates cleared.',
      },
    status === 'cancelled' && after.status === 'done' && WAS_CANCELLED,
    status === 'done' &&
      after.status === 'cancelled' && {
        one: 'It had been done, and is now cancelled.',
        several: 'had been done, and are now cancelled.',
      },
    isChanged &&
      isRepeated &&
      after.scheduled && {
        one: `It repeats, and is now scheduled for ${after.scheduled}.`,
        several: 'repeat, and are now scheduled for their next dates.',
      },
    recurrence &&
      edit.kind === 'postpone' &&
      before.kind !== 'file' &&
      findAnchor(before) !== findAnchor(after) && {
        one: 'It recurs, so the series moves with it.',
        several: 'recur, so each series moves with its task.',
      },
    isChanged &&
      recurrence &&
      status !== 'done' &&
      edit.kind === 'status' &&
      edit.status === 'cancelled' && {
        one: 'It recurred, and no next instance was added.',
        several: 'recurred, and no next instances were added.',
      },
  ].flatMap((phrasing) => (phrasing ? { ...phrasing, subject: quoteTitle(before) } : []));
}

/**
 * Describes what an edit did to the lines that share a 🆔 with its tasks, whose dates may differ
 * from the tasks'.
 */
export function describeEffectsOnTwins(
  twins: DraftLine[],
  edit: Edit,
  { draft, today }: EditScope,
): string[] {
  const changed = twins.filter((line) => draft.findLatest(line)?.entry.block !== line.entry.block);
  if (changed.length === 0) return [];
  const day = scheduledDayIn(edit) ?? today;
  const effects = changed.flatMap(({ note, entry }) => {
    const after = draft.findLatest({ note, entry })?.entry ?? entry;
    return [
      ...describeSideEffects(entry, after, edit, today),
      ...(passesDeadline(day, after, today) ? [describePassedDeadline(after)] : []),
    ].map((effect) => ({ ...effect, subject: `${note.path}:${entry.item.line}`, isNamed: false }));
  });
  return [
    `${count(changed.length, 'other line')} with the same 🆔 changed too.`,
    ...summarize(effects, { isBatch: true }),
  ];
}

/** Finds the list that edits should bring their tasks into, if there is one. */
function findAimedList(
  edits: Edit[],
  lines: NoteEntry[],
  today: Day,
): 'Today' | 'Upcoming' | 'Waiting' | undefined {
  const isOpenToday = (line: NoteEntry): boolean =>
    isOpen(line.entry) && (line.entry.scheduled ?? getNoteDay(line)) === today;
  const isForToday = (edit: Edit): boolean =>
    edit.kind === 'start' ||
    (edit.kind === 'postpone' && edit.day === today) ||
    (edit.kind === 'move' && lines.some((line) => getNoteDay(line) === today)) ||
    (edit.kind === 'time' && edit.hours !== undefined && lines.every(isOpenToday));
  if (edits.some(isForToday)) return 'Today';
  if (edits.some((edit) => edit.kind === 'waiting' && edit.isOn)) return 'Waiting';
  return edits.some(({ kind }) => kind === 'postpone') ? 'Upcoming' : undefined;
}

/** Says what still keeps each task out of the list that these edits should have brought it into. */
export function explainStillLeftOut(
  lines: NoteEntry[],
  edits: Edit[],
  { contents, scan, today }: EditScope,
): Effect[] {
  const list = findAimedList(edits, lines, today);
  if (!list) return [];
  // Only an archive or an inactive project keeps a task out of the other lists.
  const rules = list === 'Today' ? contents.getRules(today) : undefined;
  const verdicts = new Map(
    [...new Set(lines.map(({ note }) => note))].map((note) => {
      const all = rules?.judge(note);
      return [note, new Map(note.entries.map((entry, index) => [entry, all?.[index]?.reason]))];
    }),
  );
  return lines.flatMap(({ note, entry }) => {
    const isInactive = contents.projects.findInactiveStatus(
      findProjectName(note.path, scan.layout.projectsFolder),
    );
    const reason =
      verdicts.get(note)?.get(entry) ??
      (contents.isArchived(note.path) ? 'archived' : isInactive ? 'inactive-project' : undefined);
    if (!reason) return [];
    return {
      subject: quoteTitle(entry),
      one: `It is ${REASONS[reason]}, so it stays out of ${list}.`,
      several: `stay out of ${list}: each is ${REASONS[reason]}.`,
    };
  });
}
