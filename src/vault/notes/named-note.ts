// This file finds the note that an agent names. Reading and editing both come here, so a name
// means the same note to each.
import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isDay, type Day } from '../../core/day';
import { ignoreFailure } from '../../core/failures';
import { Refusal } from '../../core/refusal';
import { dayMeant } from '../../core/when';
import { nameSome, shorten, shownName } from '../../core/words';
import { folded, isNote, pathWithin, tidyPath, withExtension } from '../../disk/paths';
import { realPath } from '../../disk/real-path';
import type { Scope } from '../../markdown/notes/parts';
import { findIgnored } from '../settings/skip';
import { findProjectPath, isProjectNote, loadProjects } from './projects';
import type { VaultScan } from './scan';

const MOST_NAMED = 20;
const DAY_WORDS = ['today', 'tomorrow', 'yesterday'];

/** A named note need not exist. Its headings are those of the link that named it. */
export interface NamedNote extends Scope {
  path: string;
  /** This is true if the note exists, and Freshlist reads it. */
  isRead: boolean;
  /** A day is set if the note was named as that day's, or is its daily note. */
  day: Day | undefined;
  notices: string[];
}

interface Name {
  /** A `name` is looked for in every folder. A `path` ends in its extension, and means only that file. */
  kind: 'day' | 'path' | 'name';
  target: string;
  headings: string[];
}

export function parseNoteName(given: string): Name {
  const link = /^!?\[\[(.*)\]\]$/.exec(given.trim())?.[1];
  if (link === undefined) {
    const target = given.trim();
    const isPath = isNote(target) || isAbsolute(target);
    const kind = DAY_WORDS.includes(folded(target)) ? 'day' : isPath ? 'path' : 'name';
    return { kind, target, headings: [] };
  }
  // In a table, the bar before an alias has a backslash. A link to a block names the whole note.
  const [target = '', ...fragments] = link.split(/\\?\|/, 1).join('').split('#');
  const headings = fragments.filter((each) => /\S/.test(each) && !each.startsWith('^'));
  return { kind: 'name', target: target.trim(), headings };
}

/** Refuses a name that fits several notes or none, and a path that leaves the vault. */
export async function findNamedNote(
  scan: VaultScan,
  given: string,
  today: Day,
): Promise<NamedNote> {
  const { kind, target, headings } = parseNoteName(given);
  const daily = await scan.daily();
  const read = await listReadNotes(scan);
  const describe = (path: string, notices: string[] = [], day = daily.findDay(path)): NamedNote => {
    scan.files.expect(path);
    const journalDay = path === scan.layout.journal ? day : undefined;
    return { path, isRead: read.has(path), day, journalDay, headings, notices };
  };
  const describeDay = (day: Day): NamedNote => describe(daily.findNote(day).path, [], day);
  if (kind === 'day') return describeDay(dayMeant(target, today));

  const path = toPath(scan, target);
  if (path === undefined) throw refuseUnread(given);
  if (kind === 'path') return describe(path);
  if (isDay(target) && !read.has(path) && daily.findNote(target).exists) return describeDay(target);
  const fits = await listFits(scan, target, read);
  // A path needs no extension, so a note that is at this very path has no rival.
  if (read.has(path)) {
    const others = fits.filter((each) => each !== path);
    return describe(path, others.length > 0 ? [`That name also fits ${namePaths(others)}.`] : []);
  }
  const [fit, rival] = fits;
  if (rival !== undefined) throw refuseAmbiguous(given, fits.map(quotePath));
  if (fit !== undefined) return describe(fit);
  if (isDay(target)) return describeDay(target);
  throw refuseUnread(given, ' Only a path that ends in .md, or a day, can name a new note.');
}

/** These are the notes that a name fits. `isExact` says whether one is at that very path. */
export interface Fits {
  paths: string[];
  isExact: boolean;
}

export async function findFits(scan: VaultScan, given: string): Promise<Fits> {
  const { target } = parseNoteName(given);
  const read = await listReadNotes(scan);
  const isExact = read.has(toPath(scan, target) ?? '');
  return { paths: await listFits(scan, target, read), isExact };
}

/** Lists the notes that were last written on this day or since, the newest first. */
export async function listChangedNotes(
  scan: VaultScan,
  today: Day,
  toDay: (instant: number) => Day,
): Promise<string[]> {
  // A note that has gone since the scan is left out. One from a device whose clock is ahead is not.
  return [...(await listReadNotes(scan))]
    .flatMap((path) => {
      const at = ignoreFailure(() => statSync(scan.files.absolute(path)).mtimeMs);
      return at !== undefined && toDay(at) >= today ? { path, at } : [];
    })
    .sort((a, b) => b.at - a.at)
    .map(({ path }) => path);
}

/** The message is the same whatever the cause, so that it does not tell which excluded notes exist. */
export const refuseUnread = (given: string, hint = ''): Refusal =>
  new Refusal(
    'not-found',
    `"${shorten(given, 200)}" is not a note that Freshlist reads: it is missing, excluded, or outside the vault.${hint}`,
  );

export const refuseAmbiguous = (given: string, places: string[]): Refusal =>
  new Refusal(
    'ambiguous',
    `"${shorten(given, 200)}" fits ${places.length} notes: ${nameSome(places, MOST_NAMED)}. Name one of them.`,
  );

const quotePath = (path: string): string => JSON.stringify(path);

export const namePaths = (paths: string[]): string => nameSome(paths.map(quotePath), MOST_NAMED);

async function listReadNotes(scan: VaultScan): Promise<Set<string>> {
  const { files, layout } = scan;
  const { days } = await scan.daily();
  const { isIgnored } = findIgnored(files, layout, days);
  const { notes, links } = await scan.listAll();
  const listed = notes.filter((path) => !isIgnored(path) && path !== layout.template?.path);
  // The listing leaves out links to other notes, but a daily note or a project is read through one.
  const linked = [...links].filter((path) => isProjectNote(path, layout.projectsFolder));
  const read = new Set(listed);
  for (const path of [...days.keys(), ...linked])
    if (!read.has(path) && !files.isExcluded(path)) read.add(path);
  return read;
}

/** Lists the notes whose path ends in this name, with the note of the project that has it. */
async function listFits(scan: VaultScan, name: string, read: Set<string>): Promise<string[]> {
  const stem = (path: string): string => `/${folded(path).replace(/\.(?:md|markdown)$/, '')}`;
  const ending = stem(tidyPath(name) ?? '');
  const isNamed = (each: string): boolean => folded(each) === folded(name);
  const notes = [...read].filter((path) => stem(path).endsWith(ending) || isNamed(shownName(path)));
  const projects = (await loadProjects(scan, isNamed))
    .filter((project) => isNamed(project.name))
    .map(findProjectPath)
    .filter((path) => !scan.files.isExcluded(path));
  return [...new Set([...projects, ...notes])].sort();
}

function toPath({ files }: VaultScan, target: string): string | undefined {
  const inside = isAbsolute(target)
    ? (pathWithin(files.root, target) ?? pathWithin(realPath(files.root), target))
    : target;
  const path = inside && !/\p{Cc}/u.test(inside) ? tidyPath(inside) : undefined;
  return path ? files.spell(withExtension(path)) : undefined;
}
