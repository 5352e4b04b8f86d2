// This file writes the AppleScript for a change. The user's text is only ever an argument, and
// never part of the script.

import type { Day } from '../../core/day';
import type { NewStatus } from '../../core/task';
import type { Patch } from '../contract/plan';

const STATUS_NAMES: Record<NewStatus, string> = {
  done: 'completed',
  cancelled: 'canceled',
  open: 'open',
};

/** Lists are named by id, since their names are in the language of the Mac. */
const LISTS: Partial<Record<string, string>> = {
  inbox: 'TMInboxListSource',
  anytime: 'TMNextListSource',
  someday: 'TMSomedayListSource',
};

/** Builds osascript's arguments. The first after the script never starts with a dash, and so ends the options. */
export function writeScript(uuid: string, patch: Patch): string[] {
  const { exists, title, notes, when, due, status } = patch;
  const toDo = exists ? 'newToDo' : 'to do id (item 1 of argv)';
  const list = when && LISTS[when];
  const setsNotes = exists ? Boolean(notes) : notes !== undefined;
  const commands = [
    exists === true && 'set newToDo to make new to do with properties {name:(item 2 of argv)}',
    setsNotes && `set notes of ${toDo} to (item 3 of argv)`,
    exists === false && `delete (${toDo})`,
    status === 'open' && `set status of ${toDo} to open`,
    title !== undefined && !exists && `set name of ${toDo} to (item 2 of argv)`,
    list && !(exists && when === 'inbox') && `move (${toDo}) to list id "${list}"`,
    when && !list && `schedule (${toDo}) for startDay`,
    // Things rejects `missing value` for a date.
    due === null && `delete due date of ${toDo}`,
    due && `set due date of ${toDo} to dueDay`,
    status && status !== 'open' && `set status of ${toDo} to ${STATUS_NAMES[status]}`,
  ];
  const lines = [
    'on run argv',
    ...(when && !list ? dateLines('startDay', when) : []),
    ...(due ? dateLines('dueDay', due) : []),
    ...commands.flatMap((command) => (command ? `tell application "Things3" to ${command}` : [])),
    'end run',
  ];
  return [
    ...lines.flatMap((line) => ['-e', line]),
    uuid || 'new',
    ...(setsNotes ? [title ?? '', notes ?? ''] : title === undefined ? [] : [title]),
  ];
}

/** A date in text would be read by the Mac's region. The day is set to 1 first, so that no month overflows. */
function dateLines(name: string, day: Day): string[] {
  const [year = 0, month = 0, date = 0] = day.split('-').map(Number);
  return [
    `set ${name} to current date`,
    `set day of ${name} to 1`,
    `set year of ${name} to ${year}`,
    `set month of ${name} to ${month}`,
    `set day of ${name} to ${date}`,
  ];
}
