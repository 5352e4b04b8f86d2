// This file fills in the Templater calls that only give the day or the title. They are matched by
// pattern, and never run.
import { addDays, addUnits, type Day } from '../../core/day';
import { formatDay } from './locales';

export interface CallValues {
  day: Day;
  /** The time of day is written `HH:mm`. */
  time: string;
  /** The title is the new note's name. */
  title: string;
  locale: string;
}

const LONGEST_CALL = 200;
const DATE = 'YYYY-MM-DD';

/** Each Templater function has an offset in days from the note's own, and a default format. */
const DATE_FUNCTIONS = new Map<string, [number, string]>([
  ['date.now', [0, DATE]],
  ['date.today', [0, DATE]],
  ['date.yesterday', [-1, DATE]],
  ['date.tomorrow', [1, DATE]],
  ['file.creation_date', [0, `${DATE} HH:mm`]],
  ['file.last_modified_date', [0, `${DATE} HH:mm`]],
]);

const QUOTED = String.raw`(?:"[^"]*"|'[^']*')`;
const FROM_TITLE = String.raw`tp\.file\.title(?:,${QUOTED})?`;
const TITLE_CALL = /^tp\.file\.title(?:\.slice\((-?\d+)(?:,(-?\d+))?\))?$/;
const DATE_CALL = new RegExp(
  String.raw`^tp\.(\w+\.\w+)\((?:(?:\w+=)?(${QUOTED})(?:,([+-]?\d{1,4})(?:,${FROM_TITLE})?)?)?\)$`,
);
const MOMENT_CALL = new RegExp(
  String.raw`^moment\((?:${FROM_TITLE})?\)(?:\.(add|subtract)\(([+-]?\d{1,4}),["']([dwMy]|(?:day|week|month|year)s?)["']\))?\.format\((${QUOTED})\)$`,
);
const QUOTED_OR_SPACE = new RegExp(String.raw`(${QUOTED})|\s+|;$`, 'g');

/** Returns the text that a call gives, or undefined for code that is not one of the known calls. */
export function fillCall(code: string, values: CallValues): string | undefined {
  if (code.length > LONGEST_CALL) return undefined;
  const call = code.replace(QUOTED_OR_SPACE, '$1');
  const title = TITLE_CALL.exec(call);
  if (title) return values.title.slice(Number(title[1] ?? 0), Number(title[2] ?? Infinity));
  const date = readDateCall(call, values.day) ?? readMomentCall(call, values.day);
  return date && formatDay(date.day, date.format, values.locale, values.time);
}

interface FormattedDay {
  day: Day;
  format: string;
}

function readDateCall(call: string, day: Day): FormattedDay | undefined {
  const [, name = '', format, days = 0] = DATE_CALL.exec(call) ?? [];
  const known = DATE_FUNCTIONS.get(name);
  if (!known) return undefined;
  const [ahead, usualFormat] = known;
  return { day: addDays(day, ahead || Number(days)), format: format?.slice(1, -1) ?? usualFormat };
}

function readMomentCall(call: string, day: Day): FormattedDay | undefined {
  const [, direction, count, unit, format] = MOMENT_CALL.exec(call) ?? [];
  if (!format) return undefined;
  const steps = Number(count) * (direction === 'subtract' ? -1 : 1);
  const shifted = unit ? addUnits(day, steps, unit.charAt(0).toLowerCase()) : day;
  return { day: shifted, format: format.slice(1, -1) };
}
