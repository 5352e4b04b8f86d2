import { readFileSync, writeFileSync } from 'node:fs';
import { mergePlans, createPlan } from '../../../src/sources/contract/plan';
import type { OpenSource } from '../../../src/sources/contract/row';

export function open({ settings: { file } }): OpenSource {
  const load = () => JSON.parse(readFileSync(file, 'utf8'));
  const tasks = () =>
    load().map((item, index) => ({
      ...item,
      id: `item#${index}`,
      revision: item.status,
      source: 'shopping',
      kind: 'to-do',
      tags: [],
    }));
  const planFor = (task, edit) =>
    createPlan({
      message: 'Changed',
      steps: [{ source: 'shopping', id: task.id, edit, inverse: { ...edit, status: task.status } }],
      tasks: [{ before: task, after: task }],
    });

  return {
    async read() {
      const readAt = new Date().toISOString();
      const all = tasks();
      const having = (status) => all.flatMap((task) => (task.status === status ? { task } : []));
      return {
        status: { name: 'shopping', state: 'fresh', readAt, problems: [] },
        details: {},
        tasks: () => all,
        lists: () => ({ today: having('open'), inbox: [], logbook: having('done') }),
      };
    },
    async locate(refs) {
      const found = refs.map(({ id }) => tasks().find((task) => task.id === id));
      return {
        tasks: found,
        plan: async (edits) =>
          mergePlans(
            found.filter(Boolean).flatMap((task) => edits.map((edit) => planFor(task, edit))),
          ),
      };
    },
    async apply({ id, edit }) {
      const index = Number(id.split('#')[1]);
      const items = load();
      items[index].status = edit.status;
      writeFileSync(file, JSON.stringify(items));
      return tasks()[index];
    },
  };
}
