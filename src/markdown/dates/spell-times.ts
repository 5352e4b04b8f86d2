// This file writes a time of day, or a range of two, in the style of another.
import { areSameHours, type Hours } from '../../core/hours';
import { lazyPattern } from '../../core/once';
import { moment } from '../text/libraries';
import { RANGE_DASH, readClockTimes } from './clock-times';

export const USUAL_TIME_FORMAT = 'HH:mm';
const USUAL_DASH = ' - ';
const HALF_OF_DAY = /(\s?)([ap])(m|\.m\.?)/i;
const dashPattern = lazyPattern(RANGE_DASH, 'iu');

/** Reads a text that is one time or range, and nothing else. */
export function parseHours(typed: string): Hours | undefined {
  const text = typed.replace(/\b(?:12 )?noon\b/i, '12pm');
  const times = readClockTimes(text, 0);
  return times?.end === text.length ? { time: times.time, endTime: times.endTime } : undefined;
}

/** A range whose ends are equal is read as a start alone, so only its dash shows what was typed. */
export const hasDash = (text: string): boolean => dashPattern().test(text);

/**
 * Spells hours as the model is spelt, such as `9am`, `6:00–7:00` or `09.00 - 10.30`. Where that
 * would be read as other hours, or there is no model, they are `14:00 - 15:00`.
 */
export function spellHours(hours: Hours, model = ''): string {
  const times = [hours.time, hours.endTime ?? []].flat();
  const dash = dashPattern().exec(model)?.[0] ?? USUAL_DASH;
  const spelt = times.map((time) => spellTime(time, model)).join(dash);
  return areSameHours(parseHours(spelt), hours) ? spelt : times.join(dash);
}

/** Writes a time in a plugin's format, which is in moment's tokens. */
export const formatClockTime = (time: string, format: string): string =>
  format === USUAL_TIME_FORMAT ? time : moment().utc(time, USUAL_TIME_FORMAT, 'en').format(format);

/** Spells hours in a plugin's format. Where that would be read as other hours, they are `14:00 - 15:00`. */
export function spellHoursInFormat(hours: Hours, format: string): string {
  const times = [hours.time, hours.endTime ?? []].flat();
  const spelt = times.map((time) => formatClockTime(time, format)).join(USUAL_DASH);
  return areSameHours(parseHours(spelt), hours) ? spelt : times.join(USUAL_DASH);
}

function spellTime(time: string, model: string): string {
  const [hour, minute] = [Number(time.slice(0, 2)), time.slice(3)];
  const separator = /\d([:.])\d/.exec(model)?.[1];
  const seconds = /:\d\d:\d\d/.test(model) ? ':00' : '';
  const minutes = `${separator ?? ':'}${minute}${seconds}`;
  const [half, gap = '', letter = '', ending = ''] = HALF_OF_DAY.exec(model) ?? [];
  if (!half) return (/^\d\D/.test(model) ? String(hour) : time.slice(0, 2)) + minutes;

  const dial = String(hour % 12 || 12).padStart(model.startsWith('0') ? 2 : 1, '0');
  const [before, after] = /[AP]/.test(letter) ? ['A', 'P'] : ['a', 'p'];
  const name = (hour % 24 < 12 ? before : after) + ending;
  return dial + (separator || minute !== '00' ? minutes : '') + gap + name;
}
