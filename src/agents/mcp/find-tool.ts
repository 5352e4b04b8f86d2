import * as z from 'zod';
import { chooseVault } from '../../day/context';
import { find, takePage, type FoundTasks, type Paging } from '../../day/find';
import { queryText, queryView, type QueryAnswer } from '../../day/queries';
import { Refusal } from '../../core/refusal';
import type { Task } from '../../core/task';
import { tool } from './tool';

const FILTER_SUMMARY =
  'Terms are ANDed, a comma within one is OR, and - negates. A word or "a phrase" of the title; #tag (or label); project:, repo:, source:, vault:, path:, heading:; priority:>=high; due:, scheduled:, done: with none, any or a day such as <=friday; minutes:<=30; is: with open, in-progress, done, cancelled, waiting, someday, blocked, recurring, claimed, today, inbox, upcoming, anytime or old-capture.';

export const FIND_TOOL = tool({
  name: 'find_tasks',
  description:
    'Searches all tasks, read now, whether or not a list holds them. Give one of "filter", "query" and "view". While "truncated" is true, raise "offset" for more.',
  effect: 'reads',
  takesVault: true,
  input: {
    filter: z
      .string()
      .optional()
      .describe(
        `Over every source; open tasks unless it names a status or done:. ${FILTER_SUMMARY}`,
      ),
    query: z.string().optional().describe("In Obsidian Tasks' query language, over the vault."),
    view: z.string().optional().describe('A heading in .freshlist/views.md.'),
    limit: z.int().min(1).default(50).describe('The most tasks.'),
    offset: z.int().min(0).default(0).describe('How many to skip.'),
  },
  async run(app, { filter, query, view, vault, ...paging }) {
    if ([filter, query, view].filter((given) => given !== undefined).length > 1)
      throw new Refusal('invalid', 'Give only one of "filter", "query" and "view".');
    if (query !== undefined)
      return { value: cutResults(await queryText(app, query, vault), paging) };
    if (view !== undefined) return { value: cutResults(await queryView(app, view, vault), paging) };
    const { label } = vault === undefined ? {} : chooseVault(app, vault);
    const terms = `${label === undefined ? '' : `vault:"${label}" `}${filter ?? ''}`;
    return { value: await find(app, terms, paging) };
  },
});

/** Cuts a page from a query's tasks, each once and in the order of the groups, with the ids in each group. */
function cutResults(
  { results, sources }: QueryAnswer,
  paging: Paging,
): FoundTasks & { groups?: { names: string[]; ids: string[] }[] } {
  const { error } = results.find((result) => result.error) ?? {};
  if (error) throw new Refusal('invalid', error);
  const all = results.flatMap((result) => result.groups);
  // Only `group by tags`, or two views of one name, can list a task twice.
  const listed: Task[] = [];
  for (const { tasks } of all) for (const task of tasks) listed.push(task);
  const isEachOnce = results.length === 1 && results[0]?.shown === listed.length;
  const page = takePage(
    isEachOnce ? listed : [...new Map(listed.map((task) => [task.id, task])).values()],
    paging,
  );

  const onPage = new Set(page.tasks.map(({ id }) => id));
  const groups = all.flatMap(({ names, tasks }) => {
    const ids = tasks.filter(({ id }) => onPage.has(id)).map(({ id }) => id);
    return names.length > 0 && ids.length > 0 ? { names, ids } : [];
  });
  return { ...page, ...(groups.length > 0 && { groups }), sources };
}
