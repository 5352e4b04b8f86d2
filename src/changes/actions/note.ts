import type { VaultAction } from './action';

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
