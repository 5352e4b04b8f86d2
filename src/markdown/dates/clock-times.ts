// This file reads a time of day, or a range of two, as people write them.
import { countMinutes, DAY_MINUTES, formatTimeOfDay } from '../../core/hours';
import { lazyPattern } from '../../core/once';
import { matchAt } from '../text/cursor';

export interface ClockTimes {
  /** Both times are `HH:mm`. The midnight that ends a day stays `24:00`. */
  time: string;
  endTime: string | undefined;
  /** The times stand between these offsets of the text. */
  start: number;
  end: number;
}

/** A dial is one time as it was written. In a range, the other end may yet settle its half of the day. */
interface Dial {
  hour: string;
  separator: string | undefined;
  minute: string | undefined;
  /** The half of the day is `a` or `p`. */
  half: string | undefined;
  end: number;
}

const HALF_DAY = DAY_MINUTES / 2;
const dialPattern = lazyPattern(
  String.raw`(\d\d?)(?:([:.]?)([0-5]\d)(?::[0-5]\d)?)?(?:\s?([ap])(?:m|\.m\.?))?(?![\p{L}\d%]|[:.,/]\d)`,
  'iuy',
);
/** This pattern's source matches what stands between the two ends of a range. */
export const RANGE_DASH = String.raw`\s{0,3}(?:\p{Pd}{1,2}|[−~～→]|to)\s{0,3}`;
const dashPattern = lazyPattern(String.raw`${RANGE_DASH}(?=\d)`, 'iuy');
const LIKE_A_TIME = /\d\d?:\d\d/y;

/** Reads the time or range that begins at an offset. Prices, versions, ratios and counts are none. */
export function readClockTimes(text: string, start: number): ClockTimes | undefined {
  const first = readDial(text, start);
  if (!first) return undefined;
  const dash = matchAt(dashPattern(), text, first.end)?.[0];
  const second = dash ? readDial(text, first.end + dash.length) : undefined;
  if (second && isRange(first, second)) {
    const [time, endTime] = settleRange(first, second);
    if (time === undefined || endTime === undefined) return undefined;
    const lasts = time !== endTime && time - endTime !== DAY_MINUTES;
    return {
      time: formatTimeOfDay(time),
      endTime: lasts ? formatTimeOfDay(endTime) : undefined,
      start,
      end: second.end,
    };
  }
  // Half of a range such as `10:00 - 25:00` would leave the other half to lead the title.
  if (dash && matchAt(LIKE_A_TIME, text, first.end + dash.length)) return undefined;
  const time = isPlainlyTime(first) ? toMinutes(first) : undefined;
  return time === undefined
    ? undefined
    : { time: formatTimeOfDay(time), endTime: undefined, start, end: first.end };
}

function readDial(text: string, at: number): Dial | undefined {
  const match = matchAt(dialPattern(), text, at);
  if (!match) return undefined;
  const [whole, hour = '', separator, minute, half] = match;
  return { hour, separator, minute, half: half?.toLowerCase(), end: at + whole.length };
}

const isPlainlyTime = ({ separator, half }: Dial): boolean =>
  separator === ':' || half !== undefined;

/** A bare number may start a range that ends in am or pm, as in `9-10am`. With dots, both hours need two digits, since `9.00 - 10.30` may be prices. */
const isRange = (first: Dial, second: Dial): boolean =>
  second.half !== undefined ||
  (isPlainlyTime(first) && isPlainlyTime(second)) ||
  [first, second].every(({ hour, separator }) => hour.length === 2 && separator === '.');

const isOnTwelveHourClock = ({ hour }: Dial): boolean => Number(hour) >= 1 && Number(hour) <= 12;

function toMinutes(dial: Dial): number | undefined {
  const minutes = countMinutes(`${dial.hour}:${dial.minute ?? 0}`);
  if (dial.half === undefined) return minutes <= DAY_MINUTES ? minutes : undefined;
  if (isOnTwelveHourClock(dial)) return (minutes % HALF_DAY) + (dial.half === 'p' ? HALF_DAY : 0);
  // People also write `14:00pm`, which can mean only one thing.
  const isInItsHalf = Math.floor(minutes / HALF_DAY) === (dial.half === 'p' ? 1 : 0);
  return isInItsHalf && dial.minute !== undefined ? minutes : undefined;
}

/**
 * An end of a range that does not name its half of the day takes the one that makes the range
 * shortest. So `9:00-10:30pm` is in the evening, and `11-1pm` and `12:30 - 1:30` span lunch.
 */
function settleRange(first: Dial, second: Dial): (number | undefined)[] {
  const [from, to] = [toMinutes(first), toMinutes(second)];
  if (from === undefined || to === undefined) return [];
  const length = (to - from + DAY_MINUTES) % HALF_DAY || HALF_DAY;
  const isOpen = (dial: Dial): boolean => dial.half === undefined && isOnTwelveHourClock(dial);
  if (second.half && isOpen(first)) return [(to - length + DAY_MINUTES) % DAY_MINUTES, to];
  const isEndOpen = first.half ? isOpen(second) : isOpen(first) && /^[1-9]$/.test(second.hour);
  return [from, isEndOpen && !second.half && from !== to ? (from + length) % DAY_MINUTES : to];
}
