// This file sets the time and the estimate of a task file, if its tool has them.
import type { Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { countLength, type Hours } from '../../core/hours';
import type { TaskFile } from '../fields/task-file-format';
import type { Entry } from '../tasks/entry';
import type { FrontMatterChanges } from '../text/set-front-matter';
import { readText, readTime, spellTimedDate } from './dates';

/**
 * Puts a start in the scheduled date, so that a deadline keeps its own time. A date has no end, so
 * the length of a range becomes the estimate, which is how the tool's own calendar draws it.
 */
export function setFileTime(file: TaskFile, day: Day, hours: Hours): FrontMatterChanges {
  const { keys, times, tool } = file.format;
  if (!times || !keys.scheduled)
    throw refuseWrite('unsupported', `A task of ${tool} has no time of day.`);
  const timedKey = [keys.scheduled, keys.due].find((key) => readTime(file, key));
  return {
    [keys.scheduled]: spellTimedDate(file, day, hours.time, readText(file, timedKey)),
    ...(hours.endTime && setFileEstimate(file, countLength(hours))),
  };
}

export function clearFileTime(file: TaskFile, entry: Entry): FrontMatterChanges {
  const name = entry.isTimeDue ? 'due' : 'scheduled';
  const key = file.format.keys[name];
  return key && entry.time ? { [key]: entry[name] } : {};
}

export function setFileEstimate(file: TaskFile, minutes: number | undefined): FrontMatterChanges {
  const { keys, tool } = file.format;
  if (!keys.minutes) throw refuseWrite('unsupported', `A task of ${tool} has no estimate.`);
  return { [keys.minutes]: minutes };
}
