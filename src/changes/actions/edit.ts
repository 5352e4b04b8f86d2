import type { Edit } from '../../core/edit';
import { formatHours } from '../../core/hours';
import { Refusal } from '../../core/refusal';
import { bareTag, isTag } from '../../core/tags';
import { isOpen } from '../../core/task';
import { checkText, oneLine } from '../../core/text';
import { dayOrNone } from '../../core/when';
import { shorten } from '../../core/words';
import { optional, type TaskAction } from './action';
import { NOTES_AND_AFTER, parseAfter, parseNotes } from './relatives';
import { parseHoursOrNone, parseMinutesOrNone } from './times';

export const edit: TaskAction = {
  kind: 'task',
  name: 'edit',
  summary: "change a task's title, dates, time or tags, or add notes or a dependency",
  editKind: 'title',
  appliesTo: isOpen,
  inputs: [
    optional(
      'title',
      'text',
      'The whole new title, with any tags. Its dates and other fields stay.',
      { current: ({ title }) => title },
    ),
    optional('due', 'day', 'The deadline, or "none".', { choices: ['none'] }),
    optional('scheduled', 'day', 'The scheduled date alone, or "none".', { choices: ['none'] }),
    optional('at', 'time', 'Such as 14:00, 14:00-15:00 or "none".', {
      argument: 'time',
      current: ({ time, endTime }) => (time ? formatHours({ time, endTime }) : ''),
    }),
    optional('minutes', 'minutes', 'The estimate, or "none".', {
      current: ({ minutes }) => minutes?.toString() ?? '',
    }),
    optional('tag', 'tags', 'Tags to add.', { argument: 'add_tags' }),
    optional('untag', 'tags', 'Tags to remove.', { argument: 'remove_tags' }),
    ...NOTES_AND_AFTER,
  ],
  commands: [
    { id: 'editTitle', title: 'Edit Title', asks: 'title', isForOne: true },
    { id: 'setDeadline', title: 'Set Deadline', asks: 'due', editKind: 'date' },
    { id: 'setTime', title: 'Set Time', asks: 'at', editKind: 'time' },
    { id: 'setEstimate', title: 'Set Estimate', asks: 'minutes', editKind: 'estimate' },
    { id: 'addTag', title: 'Add Tag', asks: 'tag', editKind: 'tags' },
  ],
  plan({ title, at, minutes, tag, untag, notes, after, ...dates }, { day: today }) {
    const edits: Edit[] = [];
    if (title !== undefined) {
      checkText(title);
      edits.push({ kind: 'title', title: oneLine(title) });
    }
    for (const name of ['scheduled', 'due'] as const) {
      const when = dates[name];
      if (when !== undefined) edits.push({ kind: 'date', name, day: dayOrNone(when, today) });
    }
    if (at !== undefined) edits.push({ kind: 'time', hours: parseHoursOrNone(at) });
    if (minutes !== undefined)
      edits.push({ kind: 'estimate', minutes: parseMinutesOrNone(minutes) });
    const [add, remove] = [parseTags(tag), parseTags(untag)];
    if (add.length + remove.length > 0) edits.push({ kind: 'tags', add, remove });
    if (notes !== undefined) edits.push({ kind: 'notes', text: parseNotes(notes) });
    if (after !== undefined) edits.push({ kind: 'after', ids: parseAfter(after) });
    return edits;
  },
};

function parseTags(list = ''): string[] {
  if (list) checkText(list);
  const tags = list
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(bareTag);
  const wrong = tags.find((tag) => !isTag(tag));
  if (wrong !== undefined)
    throw new Refusal(
      'invalid',
      `"${shorten(wrong, 60)}" is not a tag, which has letters, digits, -, _ and /, and is not only a number.`,
    );
  return tags;
}
