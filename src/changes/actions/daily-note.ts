// These actions write to today's note. Adding a task, which can go elsewhere too, is in add.ts.
import { typedLines } from '../../markdown/outline/nested-text';
import { required, type VaultAction } from './action';

const BULLET = {
  description: "Adds a bullet to today's note: up to 8 KiB. Further lines nest under it.",
  answersInWords: true,
} as const;

export const capture: VaultAction = {
  kind: 'vault',
  name: 'capture',
  summary: 'add a bullet, first under Captures',
  inputs: [
    required('text', 'text', "It goes first under Captures in today's note.", {
      argument: 'content',
    }),
  ],
  commands: [{ id: 'capture', title: 'Capture' }],
  tool: { name: 'capture', ...BULLET },
  absentFrom: { review: 'The review is about the tasks that exist.' },
  newTask({ text = '' }) {
    const [title, ...more] = typedLines(text);
    return { title, notes: typedLines(more.join('\n')).join('\n'), when: 'inbox' };
  },
  plan: ({ text = '' }, { planner }, clock) =>
    planner.addition({ section: 'captures', text }, clock),
};

export const log: VaultAction = {
  kind: 'vault',
  name: 'log',
  summary: 'add a bullet, last under Work Log',
  inputs: [
    required('text', 'text', "It goes last under Work Log in today's note.", {
      argument: 'content',
    }),
  ],
  commands: [{ id: 'logWork', title: 'Log Work' }],
  tool: { name: 'log_work', ...BULLET },
  absentFrom: { review: 'The review is about the tasks that exist.' },
  plan: ({ text = '' }, { planner }, clock) =>
    planner.addition({ section: 'workLog', text }, clock),
};

export const note: VaultAction = {
  kind: 'vault',
  name: 'note',
  summary: "create today's note from the template",
  inputs: [],
  commands: [{ id: 'openTodaysNote', title: "Open Today's Note", showsNote: true }],
  absentFrom: {
    agents: "Adding to today's note creates it.",
    review: "The page links to today's note once there is one.",
  },
  plan: (_values, { planner }, clock) => planner.dailyNote(clock),
};
