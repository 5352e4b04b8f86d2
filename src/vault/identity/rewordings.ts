// This file finds a line that was reworded by hand: a new line, between the same neighbours, that
// keeps most of the old title's words.
import * as z from 'zod';
import { align } from '../../core/align';
import type { Entry } from '../../markdown/tasks/entry';
import type { Note } from '../notes/note';
import { keepsEveryWord, rateRewording, type Title, type Titles } from './title-words';

/** Several neighbours are kept on each side, since the nearest may be reworded or removed too. */
const MOST_NEIGHBOURS = 6;
const MOST_LOOKALIKES = 1000;
/** A vault with more notes that hold tasks is searched for lookalikes only in the task's own, to keep a claim quick. */
const MOST_NOTES_SEARCHED = 200;

const StoredTitle = z.object({ name: z.string(), words: z.array(z.string()) });

export const Surroundings = z.object({
  title: StoredTitle,
  /** These are the nearest lines under the task's heading, in the order of the note. */
  above: z.array(StoredTitle),
  below: z.array(StoredTitle),
  /** These names would pass for a rewording of the task, but belong to lines that were there beside it. */
  lookalikes: z.array(z.string()),
});
export type Surroundings = z.infer<typeof Surroundings>;

export function describeSurroundings(
  entry: Entry,
  note: Note,
  notes: Note[],
  titles: Titles,
): Surroundings {
  const section = note.entries.filter(({ place }) => place.heading === entry.place.heading);
  const at = section.indexOf(entry);
  const title = titles.read(entry);
  const read = (each: Entry): Title => titles.read(each);
  const distance = ({ item }: Entry): number => Math.abs(item.line - entry.item.line);
  const others = notes.filter((each) => each.summary && each !== note);
  const nearestFirst = note.entries
    .filter((each) => each !== entry)
    .sort((a, b) => distance(a) - distance(b))
    .concat(others.length < MOST_NOTES_SEARCHED ? others.flatMap(({ entries }) => entries) : []);
  return {
    title,
    above: section.slice(Math.max(0, at - MOST_NEIGHBOURS), at).map(read),
    below: section.slice(at + 1, at + 1 + MOST_NEIGHBOURS).map(read),
    lookalikes: listLookalikes(title, nearestFirst, titles),
  };
}

/** Lists the names of those of these other tasks that would pass for a rewording of the title. */
export const listLookalikes = (title: Title, others: Entry[], titles: Titles): string[] =>
  others
    .map((each) => titles.read(each))
    .filter((other) => rateRewording(title, other) > 0)
    .map(({ name }) => name)
    .slice(0, MOST_LOOKALIKES);

/** The known names keep their order, so that a trace is written again only when it has learnt something. */
export const mergeLookalikes = (found: string[], known: string[]): string[] =>
  [...new Set([...known, ...found])].slice(-MOST_LOOKALIKES);

/**
 * Finds the rewording among the entries of the task's note. It is not sure if another new line is
 * as good, or if the line could as well be a neighbour's rewording.
 */
export function findRewording(
  around: Surroundings,
  entries: Entry[],
  isUnderOldHeading: (entry: Entry) => boolean,
  titles: Titles,
): { entry: Entry; isSure: boolean } | undefined {
  const { title, above, below } = around;
  const before = [...above, title, ...below];
  const names = new Set(before.map(({ name }) => name));
  // A heading that no line has any more was renamed, and the neighbours show what it is now.
  const member =
    entries.find(isUnderOldHeading) ?? entries.find((each) => names.has(titles.read(each).name));
  const section = entries.filter(({ place }) => place.heading === member?.place.heading);
  const partners = align(
    section.map((each) => titles.read(each).name),
    before.map(({ name }) => name),
  );
  if (partners[above.length] !== -1) return undefined;

  // The gap lies between the nearest neighbours that are still there, or else reaches the section's edge.
  const top = partners.findLastIndex((partner, index) => index < above.length && partner >= 0);
  const bottom = partners.findIndex((partner, index) => index > above.length && partner >= 0);
  const gone = before.slice(top + 1, bottom < 0 ? undefined : bottom);
  const known = new Set([...around.lookalikes, ...names]);
  const added = section
    .slice((partners[top] ?? -1) + 1, partners[bottom])
    .filter((each) => !known.has(titles.read(each).name));
  const found = pickOwn(above.length - top - 1, gone, added, titles);

  // With every known neighbour on one side gone, the gap takes in lines of which nothing is known.
  const isOpenEnded =
    (top < 0 && above.length === MOST_NEIGHBOURS) ||
    (bottom < 0 && below.length === MOST_NEIGHBOURS);
  const keepsAll = found && keepsEveryWord(title, titles.read(found.entry));
  return isOpenEnded && !keepsAll ? undefined : found;
}

/** Pairs the titles that are gone with the lines that were added, best first, and gives the partner of the title at `own`. */
function pickOwn(
  own: number,
  gone: Title[],
  added: Entry[],
  titles: Titles,
): { entry: Entry; isSure: boolean } | undefined {
  let pairs = gone
    .flatMap((old, from) =>
      added.flatMap((entry, to) => {
        const rating = rateRewording(old, titles.read(entry));
        return rating > 0 ? { from, to, entry, rating } : [];
      }),
    )
    .sort((a, b) => b.rating - a.rating || Math.abs(a.from - a.to) - Math.abs(b.from - b.to));
  for (;;) {
    const [best, ...rest] = pairs;
    if (!best) return undefined;
    const competes = ({ from, to }: typeof best): boolean => from === best.from || to === best.to;
    if (best.from === own) {
      const isInPlace = gone.length === added.length && best.from === best.to;
      const isTied = rest.some((pair) => competes(pair) && pair.rating === best.rating);
      return { entry: best.entry, isSure: isInPlace || !isTied };
    }
    pairs = rest.filter((pair) => !competes(pair));
  }
}
