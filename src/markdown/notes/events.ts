// In a day's note, a bullet that has a time range and no box is an event: `- 16:00 - 16:30 School run`.
import type { Day } from '../../core/day';
import { readFields } from '../fields/fields';
import { findTimeMarks, withoutTimeMarks } from '../fields/time-marks';
import type { ListItem } from '../outline/outline';
import { copyText } from '../tasks/place';
import { skip } from '../text/cursor';

export interface NoteEvent {
  title: string;
  day: Day;
  time: string;
  endTime: string;
  line: number;
}

/** A bullet that starts otherwise has a box, a keyword or words first. */
const LIKELY_START = /(?:[*_`(=]{0,4}|\[(?!.\]))\d/y;

/** Reads a list item as an event, if it is one. A range with no words is a blank row of a planner. */
export function readEvent(text: string, item: ListItem, day: Day): NoteEvent | undefined {
  const { contentStart, end, line, isHeading } = item;
  if (isHeading || skip(LIKELY_START, text, contentStart) === contentStart) return undefined;
  const written = copyText(text.slice(contentStart, end));
  const [mark] = findTimeMarks(written);
  if (mark?.of !== 'title' || mark.times?.endTime === undefined) return undefined;
  const { time, endTime } = mark.times;
  const { title } = readFields(withoutTimeMarks(written, [mark]));
  return title ? { title, day, time, endTime, line } : undefined;
}
