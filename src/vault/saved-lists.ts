// The day's lists, kept in the state folder for the next process that finds the same notes.
import type { Day } from '../core/day';
import { once } from '../core/once';
import { asciiJson, readCache, removeCache, writeCache, type CacheFile } from '../disk/cache';
import type { VaultLists } from './tasks/day-lists';
import { contentsDigest, type VaultContents } from './tasks/read-contents';
import { FEWEST_INDEXED } from './notes/note-index';

/** What nearly every answer needs. The rest takes every entry, so it is worked out only on request. */
type Saved = Pick<
  VaultLists,
  'today' | 'inbox' | 'logbook' | 'upcoming' | 'anytimeTallies' | 'circles'
>;

/** The saved lists, if they were made for this day from the same bytes and settings. Else it makes and saves them. */
export function withSavedLists(
  file: CacheFile,
  day: Day,
  contents: VaultContents,
  make: () => VaultLists,
): VaultLists {
  if (contents.noteCount < FEWEST_INDEXED) {
    removeCache(file);
    return make();
  }
  const all = once(make);
  const madeFrom = `${day} ${contentsDigest(contents)}\n`;
  const text = readCache(file)?.bytes.toString('latin1');
  if (text?.startsWith(madeFrom))
    return {
      ...(JSON.parse(text.slice(madeFrom.length)) as Saved),
      anytime: () => all().anytime(),
      marked: () => all().marked(),
      aliased: () => all().aliased(),
      markers: () => all().markers(),
      firstTaskOf: (note) => all().firstTaskOf(note),
    };
  const { today, inbox, logbook, upcoming, anytimeTallies, circles } = all();
  const saved: Saved = { today, inbox, logbook, upcoming, anytimeTallies, circles };
  writeCache(file, Buffer.from(madeFrom + asciiJson(saved), 'latin1'));
  return all();
}
