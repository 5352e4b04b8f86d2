import { formatLocalTime, MINUTE_MS, type Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import type { LineEdit } from '../../core/edit';
import { refuseWrite } from '../../core/failures';
import type { Phrasing } from '../../core/notices';
import { noteName } from '../../core/words';
import type { Entry } from '../tasks/entry';
import { scanOutline } from '../outline/outline';
import { isWords, setFrontMatter, type FrontMatterChanges } from '../text/set-front-matter';
import type { Splice } from '../text/splice';
import type { Syntax } from '../fields/syntax';
import { setStatus, TaskFileEditor, type TaskFileContext } from './editor';
import { listTexts, withoutBareAts, type TaskFile } from '../fields/task-file-format';
import { parseTaskFile } from './read';
import { RepeatingTask, type SettledOccurrence } from './series';

/**
 * Returns the splices that edit a task file in its tool's own keys and words, and notices of what
 * else they do.
 */
export function editTaskFile(
  text: string,
  path: string,
  entry: Entry,
  edit: LineEdit,
  context: TaskFileContext,
): { splices: Splice[]; notices: Phrasing[] } {
  const file = readOrRefuse(text, path, context.syntax);
  if (edit.kind === 'title' && !file.format.keys.title)
    return { splices: rewordHeading(text, edit.title), notices: [] };
  if (edit.kind === 'status' && edit.status === 'open' && file.format.finishedPaths?.test(path))
    throw refuseWrite(
      'unsupported',
      `${file.format.tool} takes ${path} as finished for as long as it is in that folder. Move it back to reopen it.`,
    );
  const editor = new TaskFileEditor(file, entry, context);
  const splices = change(text, file, editor.changesFor(edit), context.clock);
  return { splices, notices: editor.notices };
}

/**
 * Returns the splices that tell a repeating task of an instance which was settled or reopened in a
 * note of its own.
 */
export function followOccurrence(
  text: string,
  path: string,
  occurrence: SettledOccurrence | { reopened: Day },
  { syntax, clock }: TaskFileContext,
): Splice[] {
  const file = readOrRefuse(text, path, syntax);
  const series = RepeatingTask.read(file, clock.day);
  if (!series) return [];
  if ('reopened' in occurrence)
    return change(text, file, series.unsettle(occurrence.reopened), clock);
  if (!occurrence.isSkipped && series.isCompleted(occurrence.day)) return [];
  const { changes, next } = series.followOccurrence(occurrence);
  return change(text, file, { ...changes, ...(!next && setStatus(file, 'done')) }, clock);
}

/** Returns the splices that take the title out of the front matter, for a note whose name is to hold it. */
export function removeTitle(text: string, path: string, syntax: Syntax): Splice[] {
  const { title } = readOrRefuse(text, path, syntax).format.keys;
  return title ? setFrontMatter(text, { [title]: undefined }) : [];
}

/** Returns the splices that stamp a task file whose body changes, if its tool keeps that time. */
export function stampTaskFile({ path, text }: NoteText, syntax: Syntax, clock: Clock): Splice[] {
  const { format } = readOrRefuse(text, path, syntax);
  const { modified } = format.keys;
  return modified
    ? setFrontMatter(withoutBareAts(text), { [modified]: formatTimestamp(clock) }, format)
    : [];
}

interface NoteText {
  path: string;
  text: string;
}

/** Returns the splices that make a task file wait for others of its tool, in that tool's own form. */
export function addTaskFileDependencies(
  { path, text }: NoteText,
  awaited: NoteText[],
  syntax: Syntax,
  clock: Clock,
): Splice[] {
  const file = readOrRefuse(text, path, syntax);
  const { tool, keys, linksDependencies } = file.format;
  const key = keys.requires.find((each) => each in file.fields) ?? keys.requires[0];
  if (!key) throw refuseWrite('unsupported', `${tool} has no way to say that a task waits.`);
  if (isWords(file.fields[key]))
    throw refuseWrite('malformed', `In ${path}, ${key} is not a list. Edit it by hand.`);
  const add = [...new Set(awaited)].map((note) => {
    const other = readOrRefuse(note.text, note.path, syntax);
    if (other.format.tool !== tool)
      throw refuseWrite(
        'unsupported',
        `A task of ${tool} cannot wait for one of ${other.format.tool}.`,
      );
    const name = (keys.id && listTexts(other.fields[keys.id])[0]) ?? noteName(note.path);
    return linksDependencies ? { uid: `[[${name}]]`, reltype: 'FINISHTOSTART' } : name;
  });
  return change(text, file, { [key]: { add } }, clock);
}

function readOrRefuse(text: string, path: string, syntax: Syntax): TaskFile {
  const file = parseTaskFile(text, path, syntax);
  if (!file) throw refuseWrite('changed', `${path} is no longer a task.`);
  return file;
}

function rewordHeading(text: string, title: string): Splice[] {
  const [heading] = scanOutline(text).headings;
  if (!heading) throw refuseWrite('unsupported', 'That task has no heading to hold its title.');
  const start = text.indexOf(heading.text, heading.start);
  return heading.text === title ? [] : [{ start, end: start + heading.text.length, text: title }];
}

/** A note that changes is stamped with the time, if its tool keeps that. */
function change(
  text: string,
  { format }: TaskFile,
  changes: FrontMatterChanges,
  clock: Clock,
): Splice[] {
  const set = (all: FrontMatterChanges): Splice[] =>
    setFrontMatter(withoutBareAts(text), all, format);
  const splices = set(changes);
  const { modified } = format.keys;
  return modified && splices.length > 0
    ? set({ ...changes, [modified]: formatTimestamp(clock) })
    : splices;
}

/** Formats the user's own time with its offset, such as `2026-03-10T09:30:00.000+01:00`. */
function formatTimestamp(clock: Clock): string {
  const local = formatLocalTime(clock);
  const minutes = Math.round((Date.parse(`${local}Z`) - clock.now) / MINUTE_MS);
  const offset = new Date(Math.abs(minutes) * MINUTE_MS).toISOString().slice(11, 16);
  return (
    local + new Date(clock.now).toISOString().slice(19, 23) + (minutes < 0 ? '-' : '+') + offset
  );
}
