// This file guesses which series of date-named notes is the daily one. The latest notes decide.
import { daysBetween, type Day } from '../../../core/day';
import { namesOneDay } from '../../files/daily-names';
import { listDaysUpTo, isNamedDaily, mayBeDaily, type DatedNote, type Series } from './series';

/** After this many days without a note, a folder may have been given up. */
const DAYS_TO_LAPSE = 14;

export interface Guess {
  series: Series;
  /** These notes are of the earlier series that this one took over from. */
  former: DatedNote[];
  /** This sentence says why the guess may be wrong. */
  doubt?: string | undefined;
}

/** The incumbent is where daily notes have been kept so far, according to a setting or to the notes. */
export type Incumbent = Pick<Series, 'folder' | 'format' | 'notes'>;

/** Guesses the likeliest series, or the series that has taken over from it. */
export function guessDaily(all: Series[], today: Day): Guess | undefined {
  const [likeliest] = all;
  if (!likeliest || !namesOneDay(likeliest.format)) return undefined;
  const { series, former } = followSuccessors(likeliest, all, today);
  const rival = all.find(
    (other) =>
      other.folder !== series.folder &&
      other.score > series.score * 0.7 &&
      !takesOver(series, other, today, countDaysToTakeOver(series, other, today)),
  );
  const doubt = rival
    ? `${rival.folder || 'The top folder'} has date-named notes too`
    : series.notes[0]?.isOrderUnknown
      ? 'Their names do not show whether the day or the month comes first'
      : undefined;
  return { series, former, doubt };
}

const followSuccessors = (series: Series, all: Series[], today: Day): Guess =>
  findSuccessor(series, all, today) ?? { series, former: [] };

/** Finds the series that the daily notes have moved to, following them through any that came between. */
export function findSuccessor(
  incumbent: Incumbent,
  all: Series[],
  today: Day,
  daysNeeded = (series: Series): number => countDaysToTakeOver(series, incumbent, today),
): Guess | undefined {
  const series = all.find(
    (each) =>
      // Names with words of their own may be a few days of meetings.
      (!each.hasWords || incumbent.notes.length === 0) &&
      takesOver(each, incumbent, today, daysNeeded(each)) &&
      (each.folder === incumbent.folder || each.notes.some(({ path }) => mayBeDaily(path))) &&
      namesOneDay(each.format),
  );
  if (!series) return undefined;
  const last = followSuccessors(series, all, today);
  return { ...last, former: [...last.former, ...incumbent.notes] };
}

/**
 * Says how many later days a series needs to replace the incumbent. A single note may be a stray,
 * unless it is today's and the old folder has lapsed. A folder that is named for daily notes holds
 * out longer.
 */
export function countDaysToTakeOver(series: Incumbent, incumbent: Incumbent, today: Day): number {
  const [last] = listDaysUpTo(incumbent.notes, today);
  const hasLapsed = last === undefined || daysBetween(last, today) > DAYS_TO_LAPSE;
  const isCurrent = series.notes.some(({ day }) => day === today);
  return (
    2 + Number(isNamedDaily(incumbent) && !isNamedDaily(series)) - Number(hasLapsed && isCurrent)
  );
}

/**
 * Says whether a series has replaced the incumbent. If the two ran side by side, as a training log
 * and a diary do, the series needs more days alone than they shared.
 */
function takesOver(series: Incumbent, incumbent: Incumbent, today: Day, needed: number): boolean {
  const [days, oldDays] = [listDaysUpTo(series.notes, today), listDaysUpTo(incumbent.notes, today)];
  const later = days.filter((day) => day > (oldDays[0] ?? '')).length;
  const countDuring = (some: Day[], span: Day[]): number =>
    some.filter((day) => day <= (span[0] ?? '') && day >= (span.at(-1) ?? '')).length;
  return (
    later >= needed && later > Math.min(countDuring(days, oldDays), countDuring(oldDays, days))
  );
}
