import { buildSpanFinder, listCodeLines } from '../outline/spans';
import { readBoard } from '../tasks/board';
import { readEntry, type Entry } from '../tasks/entry';
import { dayInFilename, type FilenameDates } from '../dates/filename-dates';
import { findDaySections } from '../tasks/journal';
import { markLegends } from '../tasks/legend';
import { splitLines } from '../tasks/lines';
import { templateItems } from '../outline/logseq-templates';
import { distinguishNamesakes } from '../tasks/namesakes';
import { attachNotes } from '../tasks/notes';
import { scanOutline, type ListItem, type Outline } from '../outline/outline';
import { headingName, buildPlaceReader, buildTextUnderReader } from '../tasks/place';
import { findStretches, buildHeadingReader, type HeadingReader } from '../tasks/sections';
import type { Syntax } from '../fields/syntax';
import { mayBeIn } from '../fields/task-file-format';
import { followTaskFile, readTaskFile } from '../task-files/read';
import { readEvent, type NoteEvent } from './events';
import { readOwnTime } from '../tasks/own-time';
import { FIRST_DAY, type Day } from '../../core/day';
import type { Flaw } from '../../core/answers';

const MOST_FLAWS = 10;

export interface ParsedNote {
  entries: Entry[];
  /** These headings of a daily note open none of its sections. */
  subheadings: string[];
  flaws: Flaw[];
  /** These open checkboxes of a daily note lack the global filter. */
  filtered?: Entry[];
  /** Only a daily note or the journal has events. */
  events?: NoteEvent[];
}

/** Only daily notes and a journal have sections, and so End-of-Day checks. Captures are in `Inbox.md` too. */
export interface NoteKind {
  syntax: Syntax;
  isDaily: boolean;
  /** A daily note that has no day, such as the template, is read as that of `FIRST_DAY`, so that its times still count. */
  day?: Day | undefined;
  /** A note with no path is taken for neither a journal nor a task file. */
  path?: string;
  /** A caller with many daily notes to parse can build the syntax's heading reader once, and pass it here. */
  readSection?: HeadingReader;
}

export const isInboxList = (path: string): boolean => /^inbox\.md$/i.test(path);

/**
 * Says whether every entry of such a note has a checkbox. Captures and Logseq's tasks have none,
 * and a task file may have no bullet at all.
 */
export const hasOnlyCheckboxes = ({ isDaily, syntax, path = '' }: NoteKind): boolean =>
  !isDaily &&
  !syntax.isLogseq &&
  path !== syntax.journal &&
  !isInboxList(path) &&
  !syntax.taskFiles.some((format) => mayBeIn(format, path));

export function parseNote(text: string, kind: NoteKind, outline = scanOutline(text)): ParsedNote {
  const { syntax, isDaily, path = '' } = kind;
  const days = path === syntax.journal ? findDaySections(text, outline.headings) : undefined;
  const readSection =
    isDaily || days ? (kind.readSection ?? buildHeadingReader(syntax)) : undefined;
  const sectionAt =
    readSection && buildSpanFinder(findStretches(outline.headings, text, readSection));
  const dayAt = days && buildSpanFinder(days);
  const findPlace = buildPlaceReader(text, outline);
  const board = readBoard(text, outline, syntax);
  const doneLaneAt = board && buildSpanFinder(board.doneLanes);
  const templates = syntax.isLogseq ? templateItems(text, outline) : undefined;
  const file = readSection ? undefined : readTaskFile(text, path, syntax, outline);
  const entries: Entry[] = file?.entries ?? [];
  const top = entries.length > 0 ? 0 : undefined;
  const isAllCaptures = isInboxList(path) && !readSection && !file;
  const filtered: Entry[] = [];
  const events: NoteEvent[] = [];
  const noteDay = isDaily ? (kind.day ?? FIRST_DAY) : undefined;
  const nearest = new Map<ListItem, number | undefined>();
  const { items } = outline;
  let index = 0;
  for (const item of items) {
    const parent = item.parent ? nearest.get(item.parent) : top;
    const day = dayAt?.(item.start)?.day;
    const section = isDaily || day ? sectionAt?.(item.start)?.section : undefined;
    const isTemplate = templates?.has(item);
    // The Work Log's ranges say what was done, and plan nothing.
    const eventDay = isTemplate || section === 'workLog' ? undefined : (day ?? noteDay);
    const event = eventDay && readEvent(text, item, eventDay);
    if (event) events.push(event);
    // A capture that is an event stays in the Inbox too, since it would otherwise be gone the next day.
    const read = isTemplate
      ? undefined
      : readEntry(text, item, isAllCaptures ? 'captures' : section, syntax, board?.dates);
    if (read) {
      const { entry, isFiltered } = read;
      entry.place = findPlace(item);
      entry.section = section;
      entry.day = day;
      if (!isFiltered) entry.parent = parent;
      if (board && item.start > board.archiveStart)
        entry.extras = { ...entry.extras, isArchived: true };
      else if (doneLaneAt?.(item.start)) entry.extras = { ...entry.extras, isInDoneLane: true };
      (isFiltered ? filtered : entries).push(entry);
    }
    // Only an item with sub-items is ever looked up, and its first sub-item comes straight after
    // it.
    if (items[++index]?.parent === item)
      nearest.set(item, read && !read.isFiltered ? entries.length - 1 : parent);
  }
  const listed = file ? entries.filter(({ kind }) => kind !== 'file') : entries;
  if (listed.length > 0) attachNotes(text, outline, listed, syntax, board?.dates);
  if (file) followTaskFile(entries);
  else if (!readSection && syntax.filenameDates)
    scheduleByName(entries, path, syntax.filenameDates);
  if (!file && !readSection && !isAllCaptures) markLegends(entries);
  for (const entry of listed) readOwnTime(entry, entry.day ?? noteDay, syntax);
  for (const entry of filtered) readOwnTime(entry, entry.day ?? noteDay, syntax);
  distinguishNamesakes(entries, syntax, buildTextUnderReader(text, outline, syntax));
  const isOwn = days ? buildSpanFinder(days) : () => true;
  const subheadings = readSection
    ? outline.headings
        .filter(({ text, start }) => !readSection(text) && isOwn(start))
        .map(headingName)
    : [];
  return {
    entries,
    subheadings,
    flaws: [...(file?.flaws ?? []), ...listFlaws(text, entries, outline)],
    filtered: readSection && filtered.length > 0 ? filtered : undefined,
    events: events.length > 0 ? events : undefined,
  };
}

function scheduleByName(entries: Entry[], path: string, settings: FilenameDates): void {
  const day = entries.length > 0 ? dayInFilename(path, settings) : undefined;
  // A recurring task is left undated, since its date is part of its id and a setting must not
  // change ids.
  for (const entry of day ? entries : [])
    if (!(entry.due ?? entry.scheduled ?? entry.start ?? entry.recurrence)) entry.scheduled = day;
}

function listFlaws(text: string, entries: Entry[], outline: Outline): Flaw[] {
  const { unclosed } = outline;
  const flaws: Flaw[] = [];
  for (const { flaw, item } of entries)
    if (flaw) flaws.push({ code: 'malformed', line: item.line, message: flaw });
  const [firstUnlisted, ...others] = flaws.splice(MOST_FLAWS);
  if (firstUnlisted) {
    const message = `From here on, ${others.length + 1} more lines have fields that were not read.`;
    flaws.push({ code: 'malformed', line: firstUnlisted.line, message });
  }
  if (unclosed && /[-*+.)] \[ \] /.test(text.slice(unclosed.end))) {
    const message = `This ${unclosed.opener.slice(0, 4)} is never closed, so the tasks below it were not read.`;
    flaws.push({ code: 'malformed', line: unclosed.line, message });
  }
  const conflict =
    text.includes('<<<<<<< ') && /^>{7} /m.test(text) ? conflictLine(text, outline) : undefined;
  if (conflict)
    flaws.push({
      code: 'conflict',
      line: conflict,
      message: 'This note has a merge conflict, so tasks of both sides are listed. Resolve it.',
    });
  return flaws;
}

/**
 * Finds the line of a merge conflict. Markers in a code block do not count, since a note about Git
 * may show them.
 */
function conflictLine(text: string, outline: Outline): number | undefined {
  const code = listCodeLines(outline);
  const isMarker = (line: string, index: number): boolean =>
    line.startsWith('<<<<<<< ') && !code.has(index + 1);
  return splitLines(text).findIndex(isMarker) + 1 || undefined;
}
