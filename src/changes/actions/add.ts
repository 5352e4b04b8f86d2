import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { PRIORITIES } from '../../core/task';
import { dayMeant, WHEN_EXAMPLES } from '../../core/when';
import { listInWords, shorten } from '../../core/words';
import { parseRepeat, REPEAT_EXAMPLES, type Repeat } from '../../markdown/fields/repeat-rule';
import { SOURCES } from '../../sources';
import { optional, required, type VaultAction } from './action';
import { NOTES_AND_AFTER, parseAfter, parseNotes } from './relatives';
import { parseHoursOrNone } from './times';

const TAKERS = SOURCES.filter(({ takesNewTasks }) => takesNewTasks).map(({ name }) => `"${name}"`);

export const add: VaultAction = {
  kind: 'vault',
  name: 'add',
  summary: "add a task to today's note, a project or another note",
  inputs: [
    required('text', 'new-task', 'The title, as one line.'),
    optional(
      'to',
      'place',
      `${listInWords(['A project', 'the path of a note', '"tomorrow"', 'a YYYY-MM-DD', ...TAKERS], 'or')}, in place of today's note.`,
    ),
    optional('due', 'day', `The deadline, such as ${WHEN_EXAMPLES}.`),
    optional('scheduled', 'day', 'The day to do it.'),
    optional('at', 'time', 'Such as 14:00 or 14:00-15:00.', { argument: 'time' }),
    optional('priority', 'choice', 'Its priority.', { choices: PRIORITIES }),
    optional('repeat', 'text', 'A rule such as "every 2 weeks".'),
    optional('parent', 'id', 'The id of a task to put it under.'),
    ...NOTES_AND_AFTER,
  ],
  commands: [{ id: 'addTask', title: 'Add Task' }],
  tool: { name: 'add_task', description: 'Adds a task: one line, up to 8 KiB.' },
  listRelatives({ parent, after, to }) {
    if (parent !== undefined && to !== undefined)
      throw new Refusal(
        'invalid',
        'A sub-task goes where its parent is, so give only one of "parent" and "to". Nothing was added.',
      );
    return [parent?.trim() ?? [], after === undefined ? [] : parseAfter(after)].flat();
  },
  newTask({ text = '', due, scheduled = 'today', at, priority, repeat, notes, after }, { day }) {
    if (after !== undefined)
      throw new Refusal(
        'unsupported',
        'Only a task in a note can wait for another. Nothing was added.',
      );
    if (at && parseHoursOrNone(at))
      throw new Refusal('unsupported', 'Only a task in a note can have a time. Nothing was added.');
    if (priority || repeat)
      throw new Refusal(
        'unsupported',
        `Only a task in a note can ${priority ? 'have a priority' : 'repeat'}. Nothing was added.`,
      );
    return {
      title: text,
      notes: notes ? parseNotes(notes) : undefined,
      when: dayMeant(scheduled, day),
      due: due ? dayMeant(due, day) : undefined,
    };
  },
  plan(
    { text = '', to, due, scheduled, at = '', priority, repeat, parent, notes, after },
    { planner },
    clock,
  ) {
    const readDay = (when: string | undefined): Day | undefined =>
      when ? dayMeant(when, clock.day) : undefined;
    return planner.addition(
      {
        section: 'tasks',
        text,
        to,
        due: readDay(due),
        scheduled: readDay(scheduled),
        hours: parseHoursOrNone(at),
        priority: PRIORITIES.find((each) => each === priority),
        repeat: repeat ? readRepeat(repeat) : undefined,
        parent: parent?.trim(),
        notes: notes ? parseNotes(notes) : undefined,
        after: after === undefined ? undefined : parseAfter(after),
      },
      clock,
    );
  },
};

function readRepeat(text: string): Repeat {
  const repeat = parseRepeat(text);
  if (!repeat)
    throw new Refusal(
      'invalid',
      `"${shorten(text, 60)}" is not a repeat that Freshlist knows. Try ${REPEAT_EXAMPLES}.`,
    );
  return repeat;
}
