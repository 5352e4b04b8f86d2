import type { VaultAction } from './action';

export const log: VaultAction = {
  kind: 'vault',
  name: 'log',
  summary: 'add a bullet, last under Work Log',
  inputs: [
    {
      name: 'text',
      argument: 'content',
      type: 'text',
      description: "It goes last under Work Log in today's note.",
    },
  ],
  commands: [{ id: 'logWork', title: 'Log Work' }],
  tool: {
    name: 'log_work',
    description: "Adds a bullet to today's note: up to 8 KiB. Further lines nest under it.",
    answersInWords: true,
  },
  absentFrom: { review: 'The review is about the tasks that exist.' },
  plan: ({ text = '' }, { planner }, clock) =>
    planner.addition({ section: 'workLog', text }, clock),
};
