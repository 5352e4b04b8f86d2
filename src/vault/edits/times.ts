// This file looks after what a whole change does to its tasks' times.
import { groupBy } from '../../core/collections';
import { addDays, daysBetween, type Day } from '../../core/day';
import { scheduledDayIn, type Edit, type LineEdit } from '../../core/edit';
import { findBlock, findSpan, findTaskDay, hasBlock, type Hours } from '../../core/hours';
import { isOpen } from '../../core/task';
import { quoteTitle } from '../../core/words';
import { editEntries } from '../../markdown/edit/edits';
import { keepDeadlineTime } from '../../markdown/edit/time-edits';
import { inOrder } from '../../markdown/text/splice';
import { getNoteDay } from '../notes/note';
import type { Draft, DraftLine, DraftNote, EditScope, EditSummary } from './draft';
import { editLines } from './line-edits';
import { describeTimeEffects } from './time-notices';

/** Lists each line with what it has become, by the note that it is now in. */
const pairByNote = (
  lines: DraftLine[],
  draft: Draft,
): Map<DraftNote, Record<'before' | 'after', DraftLine>[]> =>
  groupBy(
    lines.flatMap((before) => {
      const after = draft.findLatest(before);
      return after && after.entry.kind !== 'file' ? { before, after } : [];
    }),
    ({ after }) => after.note,
  );

/** Sets hours that came with no day. On a task that is left over from an earlier day, they are today's. */
export async function setTimes(
  lines: DraftLine[],
  hours: Hours,
  scope: EditScope,
): Promise<EditSummary[]> {
  const summaries: EditSummary[] = [];
  const findDay = (line: DraftLine): Day | undefined =>
    isLeftOver(line, hours, scope) ? scope.today : undefined;
  for (const [day, its] of groupBy(lines, findDay)) {
    const latest = its.flatMap((line) => scope.draft.findLatest(line) ?? []);
    summaries.push(await editLines(latest, { kind: 'time', hours, day }, scope));
  }
  return summaries;
}

/** A repeating task keeps its day, since its series would move too, and a habit's line belongs to its note's day. */
function isLeftOver(
  line: DraftLine,
  { time, endTime }: Hours,
  { contents, clock }: EditScope,
): boolean {
  const { entry } = line;
  const noteDay = getNoteDay(line);
  const day = findTaskDay(entry, noteDay);
  if (!day || day >= clock.day || !isOpen(entry) || entry.recurrence) return false;
  if (day === noteDay && contents.isHabit(entry, noteDay)) return false;
  const movesDeadline = entry.kind !== 'file' && entry.isTimeDue && !entry.scheduled && !endTime;
  // A block that began last night may still be under way.
  return !movesDeadline && findSpan(day, time, endTime, clock.timekeeping).end <= clock.now;
}

/** Gives a task that has just been added its time. */
export function setNewTime(line: DraftLine, hours: Hours, draft: Draft): void {
  const today = draft.clock.day;
  const findLatest = (): DraftLine => draft.findLatest(line) ?? line;
  const apply = (edit: LineEdit): void => {
    const { note, entry } = findLatest();
    const context = { syntax: draft.scan.syntax, today, noteDay: note.day };
    draft.revise(note, editEntries(note.text, [entry], edit, context));
  };
  const edit = { kind: 'time', hours } as const;
  apply(edit);
  const shift = findNightShift(line, [edit], draft);
  if (shift) apply(shift);
  keepDeadlineTimes([line], draft);
  draft.notices.push(...describeTimeEffects(line, findLatest(), [edit], today));
}

/** A block may have taken the place where a deadline's time stood, which is then written with its date. */
export function keepDeadlineTimes(lines: DraftLine[], draft: Draft): void {
  for (const [note, pairs] of pairByNote(lines, draft)) {
    const splices = pairs.flatMap(({ before: { entry: old }, after: { entry } }) =>
      old.isTimeDue && old.time && hasBlock(entry)
        ? keepDeadlineTime(note.text, entry, old.time, draft.scan.syntax)
        : [],
    );
    draft.revise(note, inOrder(splices));
  }
}

/** A timed task that leaves the note of today or a later day, for a note of no day, takes its day along. */
export function keepBlockDays(moved: DraftLine[], draft: Draft): void {
  const [{ syntax }, today] = [draft.scan, draft.clock.day];
  for (const [note, pairs] of pairByNote(moved, draft)) {
    const splices = pairs.flatMap(({ before, after }) => {
      const { entry } = before;
      const day = entry.scheduled ? undefined : getNoteDay(before);
      if (!day || day < today || getNoteDay(after) || !hasBlock(entry) || !isOpen(entry)) return [];
      draft.notices.push({
        subject: quoteTitle(entry),
        one: `It has a time, so it stays scheduled for ${day}.`,
        several: 'have times, so they stay scheduled for their days.',
      });
      const edit = { kind: 'date', name: 'scheduled', day } as const;
      return editEntries(note.text, [after.entry], edit, { syntax, today, noteDay: day });
    });
    draft.revise(note, inOrder(splices));
  }
}

/**
 * Where days start after midnight, a time that is written with its date belongs to the day before,
 * if it is in the night. This finds the edit that puts such a block back on the day that was meant.
 */
export function findNightShift(
  before: DraftLine,
  edits: Edit[],
  draft: Draft,
): LineEdit | undefined {
  const after = draft.findLatest(before) ?? before;
  const [was, is] = [before, after].map((line) =>
    findBlock({ ...line.entry, noteDay: getNoteDay(line) }, draft.clock.timekeeping),
  );
  const { scheduled } = after.entry;
  if (!is || !scheduled) return undefined;
  const isDayKept = scheduled === before.entry.scheduled && !edits.some(scheduledDayIn);
  const shift = daysBetween(is.day, (isDayKept && was?.day) || scheduled);
  return shift === 0
    ? undefined
    : { kind: 'date', name: 'scheduled', day: addDays(scheduled, shift) };
}
