// This file finds the note that an agent names. Reading and editing both come here, so a name
// means the same note to each.
import { isDay, type Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { dayMeant } from '../../core/when';
import { nameSome, noteName, shorten, shownName } from '../../core/words';
import { folded, isNote, joinPath, tidyPath, withExtension } from '../../disk/paths';
import type { NoteScope } from '../../markdown/notes/parts';
import { parseGivenPath } from '../files/given-path';
import { findProjectPath, loadProjects } from './projects';
import { listReadNotes } from './read-notes';
import type { VaultScan } from './scan';

const MOST_NAMED = 20;
const DAY_WORDS = ['today', 'tomorrow', 'yesterday'];

/** A named note need not exist. Its headings are those of the link that named it. */
export interface NamedNote extends NoteScope {
  path: string;
  /** This is true if the note exists, and Freshlist reads it. */
  isRead: boolean;
  /** A day is set if the note was named as that day's, or is its daily note. */
  day: Day | undefined;
  /** These other notes have its name, and may have been meant. */
  others: string[];
  /** A file's name was given with no folder, and only this note has it. A new note may have been meant. */
  isGuessed?: true;
}

interface Name {
  /** A `name` is looked for in every folder. A `path` ends in its extension, and can mean a new note. */
  kind: 'day' | 'path' | 'name';
  target: string;
  headings: string[];
}

export function parseNoteName(given: string): Name {
  const link = /^!?\[\[(.*)\]\]$/.exec(given.trim())?.[1];
  if (link === undefined) {
    const target = given.trim();
    const kind = DAY_WORDS.includes(folded(target)) ? 'day' : isNote(target) ? 'path' : 'name';
    return { kind, target, headings: [] };
  }
  // In a table, the bar before an alias has a backslash. A link to a block names the whole note.
  const [target = '', ...fragments] = link.split(/\\?\|/, 1).join('').split('#');
  const headings = fragments.filter((each) => /\S/.test(each) && !each.startsWith('^'));
  return { kind: 'name', target: target.trim(), headings };
}

/**
 * Refuses a name that fits several notes or none, and a path that leaves the vault. `hint` ends the
 * refusal of a name that fits none.
 */
export async function findNamedNote(
  scan: VaultScan,
  given: string,
  today: Day,
  hint = '',
): Promise<NamedNote> {
  const { kind, target, headings } = parseNoteName(given);
  const daily = await scan.daily();
  const read = await listReadNotes(scan);
  const describe = (path: string, others: string[] = [], day = daily.findDay(path)): NamedNote => {
    scan.files.expect(path);
    const journalDay = path === scan.layout.journal ? day : undefined;
    return { path, isRead: read.has(path), day, journalDay, headings, others };
  };
  const describeDay = (day: Day): NamedNote => describe(daily.findNote(day).path, [], day);
  if (kind === 'day') return describeDay(dayMeant(target, today));

  const inside = parseGivenPath(scan.files.root, target);
  if (inside === undefined) throw refuseUnread(given);
  const path = scan.files.spell(withExtension(inside));
  const listOthers = async (name: string): Promise<string[]> =>
    (await findFits(scan, name, read)).filter((each) => each !== path);
  if (kind === 'path') {
    const others = read.has(path) || daily.findDay(path) ? [] : await listOthers(noteName(path));
    const [only, rival] = /[/\\]/.test(target) ? [] : others;
    return only && !rival ? { ...describe(only), isGuessed: true } : describe(path, others);
  }
  if (isDay(target) && !read.has(path) && daily.findNote(target).exists) return describeDay(target);
  const others = await listOthers(inside);
  // A name may be a path without its extension, so a note at this very path wins over others that the name fits.
  if (read.has(path)) return describe(path, others);
  const [fit, rival] = others;
  if (rival !== undefined) throw refuseAmbiguous(given, others.map(quotePath));
  if (fit !== undefined) return describe(fit);
  if (isDay(target)) return describeDay(target);
  throw refuseUnread(given, hint);
}

export const listFits = async (scan: VaultScan, given: string): Promise<string[]> =>
  findFits(scan, parseNoteName(given).target, await listReadNotes(scan));

/** Says which other notes have the name of this one. */
export const noticeOthers = ({ others }: NamedNote): string[] =>
  others.length > 0 ? [`Its name also fits ${nameSome(others.map(quotePath), MOST_NAMED)}.`] : [];

/** The message is the same whatever the cause, so that it does not tell which excluded notes exist. */
export const refuseUnread = (given: string, hint = ''): Refusal =>
  new Refusal(
    'not-found',
    `"${shorten(given, 200)}" is not a note that Freshlist reads: it is missing, excluded, or outside the vault. ${hint}`.trimEnd(),
  );

export const refuseAmbiguous = (given: string, places: string[]): Refusal =>
  new Refusal(
    'ambiguous',
    `"${shorten(given, 200)}" fits ${places.length} notes: ${nameSome(places, MOST_NAMED)}. Name one of them.`,
  );

const quotePath = (path: string): string => JSON.stringify(path);

/** Lists the notes whose path ends in this name, with the note of the project that has it as its name or folder. */
async function findFits(scan: VaultScan, name: string, read: Set<string>): Promise<string[]> {
  const stem = (path: string): string => `/${folded(path).replace(/\.(?:md|markdown)$/, '')}`;
  const ending = stem(tidyPath(name) ?? '');
  const isNamed = (each: string): boolean => folded(each) === folded(name);
  const notes = [...read].filter((path) => stem(path).endsWith(ending) || isNamed(shownName(path)));
  const isProject = (each: string): boolean =>
    isNamed(each) || isNamed(joinPath(scan.layout.projectsFolder ?? '', each));
  const projects = (await loadProjects(scan, isProject))
    .filter((project) => isProject(project.name))
    .map(findProjectPath)
    .filter((path) => !scan.files.isExcluded(path));
  return [...new Set([...projects, ...notes])].sort();
}
