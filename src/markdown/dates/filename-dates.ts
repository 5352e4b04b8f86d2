import { isDay, toDay, type Day } from '../../core/day';
import { noteName } from '../../core/words';
import { moment } from '../text/libraries';

/** The Tasks plugin's option to take a scheduled date from a note's name. No folders means all. */
export interface FilenameDates {
  folders: string[];
  format: string;
  /** Part of the settings only so that what was read under them is outdated by the next day. */
  readOn?: string;
}

/** A format such as `MMM D` leaves the rest of the date to the system's clock. */
export function filenameDatesOf(folders: string[], format: string): FilenameDates {
  const tokens = format.replace(/\[[^\]]*\]/g, '');
  const isWhole = format === '' || ['Y', 'M', 'D'].every((token) => tokens.includes(token));
  return { folders, format, readOn: isWhole ? undefined : moment()().format('YYYY-MM-DD') };
}

export function dayInFilename(path: string, { folders, format }: FilenameDates): Day | undefined {
  if (folders.length > 0 && !folders.some((folder) => path.startsWith(`${folder}/`)))
    return undefined;
  const name = noteName(path);
  const formatted = format && moment()(name, format, true).format('YYYY-MM-DD');
  if (isDay(formatted)) return formatted;
  const [, year, month, date] =
    /(\d{4})-(\d\d)-(\d\d)/.exec(name) ?? /(\d{4})(\d\d)(\d\d)/.exec(name) ?? [];
  return year ? toDay(Number(year), Number(month), Number(date)) : undefined;
}
