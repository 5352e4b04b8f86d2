import { refuseWrite } from '../../core/failures';
import { checkText, oneLine } from '../../core/text';
import { dayMeant, dayOrNone } from '../../core/when';
import { optional, required, type VaultAction } from './action';

export const project: VaultAction = {
  kind: 'vault',
  name: 'project',
  summary: "set a project's next action, status or deadline; or with no flag, show it",
  inputs: [
    required('name', 'project', "The project's whole name.", { argument: 'project' }),
    optional(
      'nextAction',
      'next-action',
      'The next thing to do, or "none" for its first open task.',
      { argument: 'next_action' },
    ),
    optional('status', 'text', 'Such as active, paused or done.', {
      choices: ['active', 'paused', 'done', 'cancelled'],
    }),
    optional('due', 'day', 'The deadline, or "none".', { choices: ['none'] }),
    optional('updated', 'day', '"today" alone says that it is still right.'),
  ],
  commands: [
    {
      id: 'setNextAction',
      title: 'Set Next Action',
      asks: 'nextAction',
      button: 'Set next action',
      isForOne: true,
    },
    { id: 'setProjectStatus', title: 'Set Project Status', asks: 'status', button: 'Set status' },
    {
      id: 'setProjectDeadline',
      title: 'Set Project Deadline',
      asks: 'due',
      button: 'Set deadline',
    },
    {
      id: 'confirmProject',
      title: 'Mark Project Up to Date',
      values: { updated: 'today' },
      button: 'Up to date',
    },
  ],
  tool: {
    name: 'update_project',
    description:
      'Sets these fields and "updated" in a project\'s front matter. Use it rather than edit the note. A next action that had grown into a log is moved to the note\'s log.',
  },
  plan({ name = '', nextAction, status, due, updated }, { planner }, { day: today }) {
    if ((nextAction ?? status ?? due ?? updated) === undefined)
      throw refuseWrite('invalid', 'Say what to change.');
    for (const text of [nextAction || undefined, status]) if (text !== undefined) checkText(text);
    const next = nextAction && oneLine(nextAction);
    return planner.project(name, {
      nextAction: next !== undefined && /^\s*(?:none)?\s*$/i.test(next) ? null : next,
      status: status && oneLine(status),
      due: due === undefined ? undefined : (dayOrNone(due, today) ?? null),
      updated: dayMeant(updated ?? 'today', today),
    });
  },
};

export const quote: VaultAction = {
  kind: 'vault',
  name: 'quote',
  summary: "quote a project's next action that YAML cuts off or rejects",
  inputs: [required('name', 'project', "The project's whole name.")],
  commands: [{ id: 'quoteNextAction', title: 'Quote Next Action', button: 'Quote it' }],
  plan: ({ name = '' }, { planner }) => planner.quotes(name),
};
