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
  /** The Freshness Report shows this account of which layout was found, and how. */
  why: string;
  /** No setting names the daily folder. */
  isGuessed: boolean;
  /** A day's name may go on with words of its own. */
  hasSlugs?: boolean;
  /** These daily notes do not follow the folder and the format, as when they date from before a move. */
  formerNotes?: DatedNote[];
  /** The vault has no daily notes, and the note of this period stands in. */
  period?: PeriodSettings;
  /** The vault has no daily notes, and this note has a section for each day. */
  journal?: string;
  /** The vault has no daily notes, and new tasks go to this note. */
  listNote?: string;
}

/** A survey is what the search for the daily notes may look at. */
export interface Survey {
  files: Files;
  cache: { series: RecentMap<string, { paths: string[]; series: Series[] }> };
  today: Day;
  /** Lists the notes under a folder, which is slow for the whole of a large vault. */
  listNotes: (folder: string) => Promise<string[]>;
}

export const spellIn = (files: Files, path: string): string => files.spell(tidyPath(path) ?? '');

export const toGuessedLocation = ({ series, former }: Guess): DailyLocation => ({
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
