import type { Day } from '../../../core/day';
import type { RecentMap } from '../../../core/recent-map';
import { count } from '../../../core/words';
import { tidyPath } from '../../../disk/paths';
import type { Files } from '../../files/files';
import { isSameList } from '../../files/same';
import type { PeriodSettings } from './detector';
import type { Guess } from './guess';
import type { DatedNote, Series } from './series';

export interface DailyLocation {
  dailyFolder: string;
  dailyFormat: string;
  /** Which layout this is and how it was found, for the Freshness Report. */
  why: string;
  /** No setting names the daily folder. */
  isGuessed: boolean;
  /** A day's name may go on with words of its own. */
  hasSlugs?: boolean;
  /** The daily notes that the folder and the format do not give, such as those from before a move. */
  formerNotes?: DatedNote[];
  /** The vault has no daily notes, and the note of this period stands in. */
  period?: PeriodSettings;
  /** The vault has no daily notes, and this note has a section for each day. */
  journal?: string;
  /** The vault has no daily notes, and new tasks go to this one. */
  listNote?: string;
}

/** What the daily notes are looked for in. */
export interface Survey {
  files: Files;
  cache: { series: RecentMap<string, { paths: string[]; series: Series[] }> };
  today: Day;
  /** Lists the notes under a folder, which is slow for the whole of a large vault. */
  listNotes: (folder: string) => Promise<string[]>;
}

export const spellIn = (files: Files, path: string): string => files.spell(tidyPath(path) ?? '');

export const guessedLocation = ({ series, former }: Guess): DailyLocation => ({
  dailyFolder: series.folder,
  dailyFormat: series.format,
  hasSlugs: series.hasSlugs,
  formerNotes: former,
  why: `Guessed from ${count(series.notes.length, 'date-named note')}`,
  isGuessed: true,
});

/** Calls `find` only if the paths or the day have changed since the same question was last asked. */
export function rememberSeries(
  { cache, today }: Survey,
  question: string,
  paths: string[],
  find: () => Series[],
): Series[] {
  const key = `${today} ${question}`;
  const known = cache.series.get(key);
  if (known && isSameList(known.paths, paths)) return known.series;
  const series = find();
  cache.series.set(key, { paths, series });
  return series;
}
