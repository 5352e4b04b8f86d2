// This file infers how the vault's owner writes, where no setting says.
import * as z from 'zod';
import { compareDays, type Day } from '../../core/day';
import { isNumeric, locales } from '../../markdown/dates/locales';
import type { Syntax } from '../../markdown/fields/syntax';
import { RECENT_NOTES, type TaskHabits } from '../../markdown/edit/task-habits';
import { findIndentStep } from '../../markdown/edit/nesting';
import { scanOutline } from '../../markdown/outline/outline';
import type { Note } from '../notes/note';
import type { NoteSet } from '../tasks/note-set';
import { compileHabits } from '../tasks/habits';
import type { VaultScan } from '../notes/scan';
import type { Template } from '../notes/template';

const DATE_IN_WORDS = /MMM|ddd|\bLL/;
const ENOUGH_TICKS = 20;
/** Only this many characters of each recent note are looked at. */
const LONGEST_SAMPLE = 100_000;
/** Only this many of the latest notes with tasks are asked for their indent. */
const MOST_SAMPLED = 50;

const Indenting = z.object({
  useTab: z.boolean().optional().catch(undefined),
  tabSize: z.int().min(2).max(8).optional().catch(undefined),
});

/** No done dates are written where most ticked tasks have none. */
export function inferWritingSyntax({ notes, syntax }: NoteSet): Syntax {
  if (syntax.isDoneDateChosen) return syntax;
  let [dated, undated] = [0, 0];
  for (const { entries } of notes)
    for (const { style, status, doneOn } of entries) {
      if (style !== 'checkbox' || status !== 'done') continue;
      if (doneOn) dated++;
      else undated++;
    }
  return undated >= ENOUGH_TICKS && undated > dated
    ? { ...syntax, setDoneDate: false, setCancelledDate: false }
    : syntax;
}

/** Finds the indent of a sub-item: Obsidian's setting, or else that of the latest note with a sub-task. */
export function inferIndentStep({ files, syntax }: VaultScan, notes: Note[]): string {
  if (syntax.isLogseq) return '\t';
  const { useTab, tabSize } = files.settings('.obsidian/app.json', Indenting) ?? {};
  if (typeof useTab === 'boolean') return useTab ? '\t' : ' '.repeat(tabSize ?? 4);
  const latest = notes
    .filter(({ summary }) => summary)
    .sort((a, b) => b.modifiedAt - a.modifiedAt)
    .slice(0, MOST_SAMPLED);
  for (const { path, entries } of latest) {
    if (!entries.some(({ isSubItem, notes }) => isSubItem || notes)) continue;
    const text = files.peek(path).slice(0, LONGEST_SAMPLE);
    const step = findIndentStep(text, scanOutline(text));
    if (step) return step;
  }
  // Obsidian indents with tabs until it is told otherwise.
  return files.has('.obsidian') ? '\t' : '  ';
}

/** Reads the daily template and the notes before a day, which show where that day's tasks belong. */
export async function readTaskHabits(scan: VaultScan, day: Day): Promise<TaskHabits> {
  const template = await scan.template();
  const isHabit = compileHabits(template, scan.syntax);
  return {
    isHabit: (entry) => isHabit(entry, day),
    template: template?.fill(day).text,
    recent: (await readRecentNotes(scan, day)).map((note) => ({
      text: note.text,
      isHabit: (entry) => isHabit(entry, note.day),
    })),
  };
}

/**
 * Numeric note names show no language, so this finds the one in which the template best gives the
 * recent notes' lines.
 */
export async function findTemplateLocale(
  scan: VaultScan,
  template: Template,
  day: Day,
): Promise<string | undefined> {
  if (!isNumeric(scan.layout.dailyFormat) || !DATE_IN_WORDS.test(template.text)) return undefined;
  const recent = (await readRecentNotes(scan, day)).map((note) => ({
    day: note.day,
    lines: new Set(listPlainLines(note.text)),
  }));
  let best: { locale?: string; fits: number } = { fits: 0 };
  for (const locale of locales()) {
    const fits = recent.flatMap((note) =>
      listPlainLines(template.fill(note.day, undefined, locale).text).filter((line) =>
        note.lines.has(line),
      ),
    ).length;
    if (fits > best.fits) best = { locale, fits };
  }
  return best.locale;
}

const listPlainLines = (text: string): string[] =>
  text
    .toLowerCase()
    .split(/[\r\n]+/)
    .map((line) => line.trim());

async function readRecentNotes(
  scan: VaultScan,
  before: Day,
): Promise<{ day: Day; text: string }[]> {
  return [...(await scan.daily()).days]
    .filter(([, day]) => day < before)
    .sort(([, a], [, b]) => compareDays(b, a))
    .slice(0, RECENT_NOTES)
    .map(([path, day]) => ({ day, text: scan.files.peek(path).slice(0, LONGEST_SAMPLE) }));
}
