import type { VaultAction } from './action';

export const quote: VaultAction = {
  kind: 'vault',
  name: 'quote',
  summary: "quote a project's next action that YAML cuts off or rejects",
  inputs: [{ name: 'name', type: 'project', description: "The project's whole name." }],
  commands: [{ id: 'quoteNextAction', title: 'Quote Next Action', button: 'Quote it' }],
  absentFrom: { agents: 'update_project quotes any next action that it sets.' },
  plan: ({ name = '' }, { planner }) => planner.quotes(name),
};
