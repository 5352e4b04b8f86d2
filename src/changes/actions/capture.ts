import { typedLines } from '../../markdown/outline/nested-text';
import type { VaultAction } from './action';

export const capture: VaultAction = {
  kind: 'vault',
  name: 'capture',
  summary: 'add a bullet, first under Captures',
  inputs: [
    {
      name: 'text',
      argument: 'content',
      type: 'text',
      description: "It goes first under Captures in today's note.",
    },
  ],
  commands: [{ id: 'capture', title: 'Capture' }],
  tool: {
    name: 'capture',
    description: "Adds a bullet to today's note: up to 8 KiB. Further lines nest under it.",
    answersInWords: true,
  },
  absentFrom: { review: 'The review is about the tasks that exist.' },
  newTask({ text = '' }) {
    const [title, ...more] = typedLines(text);
    return { title, notes: typedLines(more.join('\n')).join('\n'), when: 'inbox' };
  },
  plan: ({ text = '' }, { planner }, clock) =>
    planner.addition({ section: 'captures', text }, clock),
};
