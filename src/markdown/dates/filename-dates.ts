import { isDay, toDay, type Day } from '../../core/day';
import { noteName } from '../../core/words';
import { moment } from '../text/libraries';

/** The Tasks plugin can take a scheduled date from a note's name. With no folders listed, it does so in all. */
export interface FilenameDates {
  folders: string[];
  format: string;
  /** Nothing reads this day. It makes the settings differ tomorrow, so that notes are then parsed again. */
  readOn?: string;
}

/** A format such as `MMM D` leaves the year to the system's clock, so the settings then carry today's date. */
export function makeFilenameDates(folders: string[], format: string): FilenameDates {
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
