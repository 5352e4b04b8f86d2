// These are the reading tools of para-vault-mcp 0.5, with its names, arguments and results.
import * as z from 'zod';
import { chooseVault } from '../../day/context';
import { findProjects, nextActions } from '../../day/projects';
import { problemsInWords } from '../../core/answers';
import { isDay } from '../../core/day';
import { hasVault, tool, type Tool } from './tool';

export const PARA_TOOLS: Tool[] = [
  tool({
    name: 'daily_review_status',
    description:
      "Whether today's note exists, its End-of-Day checks, the notes in the inbox folder and the previous daily note. Ask for the bodies here rather than reading the files: they are fresh, up to 128 KiB each.",
    effect: 'reads',
    isAvailable: hasVault,
    takesVault: true,
    input: {
      include_body: z.boolean().default(false).describe("Include the text of today's note."),
      include_previous_body: z
        .boolean()
        .default(false)
        .describe('Include the text of the previous daily note.'),
    },
    async run(app, args) {
      const bodies = { today: args.include_body, previous: args.include_previous_body };
      const chosen = chooseVault(app, args.vault);
      const { shown, ...value } = await chosen.lookUpDay(app.clock().day, bodies);
      return { value, notes: shown };
    },
  }),
  tool({
    name: 'find_project',
    description:
      'Lists projects with their front matter, filtered and sorted. Matching ignores case.',
    effect: 'reads',
    isAvailable: hasVault,
    takesVault: true,
    input: {
      query: z.string().optional().describe("Part of a project's name, or #tag."),
      status: z.string().optional().describe('Only projects with this status.'),
      area: z.string().optional().describe('Only projects in this area: a name or a link.'),
      stale_days: z
        .int()
        .min(0)
        .optional()
        .describe('Only projects last updated at least this many days ago.'),
      updated_since: z
        .string()
        .refine(isDay, 'must be a day as YYYY-MM-DD')
        .optional()
        .describe('Only projects updated on or after this YYYY-MM-DD.'),
      sort: z
        .enum(['name', 'updated', 'last_reviewed', 'due'])
        .optional()
        .describe('Default: name. Projects without the value come last.'),
      order: z.enum(['asc', 'desc']).optional().describe('Default: asc.'),
      limit: z.int().min(1).optional().describe('The most projects to return.'),
    },
    async run(app, { stale_days, updated_since, ...query }) {
      const found = await findProjects(app, {
        ...query,
        staleDays: stale_days,
        updatedSince: updated_since,
      });
      return { value: found.projects, meta: found, projects: found.projects };
    },
  }),
  tool({
    name: 'next_action',
    description:
      'The next action of one project, or of every project: its next-action field, else its first task that can be done now. "drift" says what is out of date, which update_project mends.',
    effect: 'reads',
    isAvailable: hasVault,
    takesVault: true,
    input: {
      project: z.string().optional().describe("Part of a project's name. Leave it out for all."),
    },
    async run(app, { project, vault }) {
      const found = await nextActions(app, project, vault);
      const { projects } = found;
      if (!project)
        return { value: projects, meta: found, projects, projectFields: ['nextAction', 'status'] };
      const [first] = projects;
      const missing = [`Project not found: ${project}`, ...problemsInWords(found.sources)];
      const value = first ? { ...first, status: undefined } : missing.join('\n');
      return { value, meta: found, projects: projects.slice(0, 1), projectFields: ['nextAction'] };
    },
  }),
];
