// These actions write to today's note. Adding a task, which can go elsewhere too, is in add.ts.
import { typedLines } from '../../markdown/outline/nested-text';
import { required, type VaultAction } from './action';

const addBullet = (
  section: 'captures' | 'workLog',
  place: string,
  tool: string,
): Omit<VaultAction, 'name' | 'commands'> => ({
  kind: 'vault',
  summary: `add a bullet, ${place}`,
  inputs: [required('text', 'text', `It goes ${place} in today's note.`, { argument: 'content' })],
  tool: {
    name: tool,
    description: "Adds a bullet to today's note: up to 8 KiB. Further lines nest under it.",
    answersInWords: true,
  },
  plan: ({ text = '' }, { planner }, clock) => planner.addition({ section, text }, clock),
});

export const capture: VaultAction = {
  ...addBullet('captures', 'first under Captures', 'capture'),
  name: 'capture',
  commands: [{ id: 'capture', title: 'Capture' }],
  newTask({ text = '' }) {
    const [title, ...more] = typedLines(text);
    return { title, notes: typedLines(more.join('\n')).join('\n'), when: 'inbox' };
  },
};

export const log: VaultAction = {
  ...addBullet('workLog', 'last under Work Log', 'log_work'),
  name: 'log',
  commands: [{ id: 'logWork', title: 'Log Work' }],
};

export const note: VaultAction = {
  kind: 'vault',
  name: 'note',
  summary: "create today's note from the template",
  inputs: [],
  commands: [{ id: 'openTodaysNote', title: "Open Today's Note", showsNote: true }],
  plan: (_values, { planner }, clock) => planner.dailyNote(clock),
};
