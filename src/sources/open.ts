import { once } from '../core/once';
import { Refusal } from '../core/refusal';
import { createPlan } from './contract/plan';
import type { OpenWith, SourceContext, SourceRow } from './contract/row';
import type { Source } from './contract/source';

/** Makes a source of a row. Its code is loaded on first use, and is asked only about ids that it owns. */
export function openSource(row: SourceRow, context: SourceContext): Source {
  const open = once(async () => {
    // The build bundles every file that this path could name.
    const code = (await import('./' + row.name + '/source.ts')) as { open: OpenWith };
    return code.open(context);
  });
  return {
    id: row.name,
    name: row.name,
    policies: row.policies,
    minIntervalMs: row.minIntervalMs,
    read: async (request) => (await open()).read(request),

    async locate(refs, clock) {
      const owned = refs.filter(({ id }) => row.owns(id));
      const located = owned.length > 0 && (await (await open()).locate?.(owned, clock));
      if (!located) return { tasks: [], plan: () => Promise.resolve(createPlan({ message: '' })) };
      const found = new Map(owned.map((ref, index) => [ref, located.tasks[index]]));
      return { ...located, tasks: refs.map((ref) => found.get(ref)) };
    },

    async apply(step, clock) {
      const source = await open();
      if (!source.apply) throw new Refusal('unsupported', `Freshlist only reads ${row.title}.`);
      return source.apply(step, clock);
    },
  };
}
