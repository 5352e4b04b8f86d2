import { Refusal } from '../../core/refusal';
import { isOpen } from '../../core/task';
import { WHEN_EXAMPLES, dayMeant } from '../../core/when';
import { required, type TaskAction } from './action';

export const postpone: TaskAction = {
  kind: 'task',
  name: 'postpone',
  summary: `schedule a task for today, someday, ${WHEN_EXAMPLES}`,
  editKind: 'postpone',
  appliesTo: isOpen,
  inputs: [
    required(
      'when',
      'day',
      `The day to do it, such as ${WHEN_EXAMPLES}; or "someday". "today" also ends waiting and someday.`,
      { choices: ['someday'] },
    ),
  ],
  commands: [
    { id: 'doToday', title: 'Do Today', values: { when: 'today' }, button: 'Today' },
    { id: 'doTomorrow', title: 'Do Tomorrow', values: { when: 'tomorrow' }, button: 'Tomorrow' },
    { id: 'postpone', title: 'Postpone', button: 'Later…' },
  ],
  tool: {
    name: 'postpone_task',
    description: 'Schedules a task for a later day, which takes it out of Today, or for "today".',
  },
  plan({ when = '' }, { day: today }) {
    if (/^\s*someday\s*$/i.test(when)) return [{ kind: 'someday', isOn: true }];
    const day = dayMeant(when, today);
    if (day < today)
      throw new Refusal('invalid', `${day} has passed. Choose today or a later day.`);
    return [{ kind: 'postpone', day }];
  },
};
