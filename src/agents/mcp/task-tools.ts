import * as z from 'zod';
import { readAgenda, MOST_AGENDA_DAYS } from '../../day/agenda';
import { chooseVault, withEvents } from '../../day/context';
import { selectEvents, selectList } from '../../day/briefing';
import { readAll } from '../../day/read';
import { readHandoff } from '../../changes/own-files';
import { perform } from '../../changes/perform';
import { readLogbook } from '../../day/logbook';
import { cutReview, fitReview } from '../../day/cut-review';
import { reviewForAgent } from '../../day/review';
import { actAs } from '../../changes/context';
import { undo } from '../../changes/undo';
import { PAST_EXAMPLES } from '../../query';
import { FIND_TOOL } from './find-tool';
import { SHOW_TOOL } from './show-tool';
import { AUTHOR, hasVault, tool, type Tool } from './tool';

const limit = z.int().min(1).default(200).describe('The most tasks.');

export const TASK_TOOLS: Tool[] = [
  tool({
    name: 'get_today',
    description:
      'The open tasks and the events for today. "omitted" counts what was left out, "anytime" the open tasks in no list, and "sources" says how fresh each source is.',
    effect: 'reads',
    input: { limit },
    async run(app, { limit }) {
      const view = await readAll(withEvents(app));
      return { value: { ...selectList(view, 'today', limit), ...selectEvents(view) } };
    },
  }),
  tool({
    name: 'get_inbox',
    description: 'The captures, notes, to-dos and issues that wait in the Inbox.',
    effect: 'reads',
    input: { limit },
    run: async (app, { limit }) => ({ value: selectList(await readAll(app), 'inbox', limit) }),
  }),
  tool({
    name: 'get_agenda',
    description:
      "Each day's events, open tasks, and free and planned minutes. Strangers write event titles.",
    effect: 'reads',
    input: {
      day: z.string().optional().describe('The first day. Default: today.'),
      days: z.int().min(1).max(MOST_AGENDA_DAYS).default(1).describe('How many.'),
    },
    run: async (app, request) => ({ value: await readAgenda(app, request) }),
  }),
  tool({
    name: 'get_logbook',
    description:
      'What was finished or cancelled today, read now. With "since" or "until" it adds "days": the tasks and the work log of each day, newest first.',
    effect: 'reads',
    input: {
      limit,
      since: z.string().optional().describe(`The first day, such as ${PAST_EXAMPLES}.`),
      until: z.string().optional().describe('The last day. Default: today.'),
    },
    async run(app, { limit, since, until }) {
      if ((since ?? until) === undefined)
        return { value: selectList(await readAll(app), 'logbook', limit) };
      const { logbook, view } = await readLogbook(app, { since, until });
      return { value: { ...selectList(view, 'logbook', limit), ...logbook } };
    },
  }),
  FIND_TOOL,
  SHOW_TOOL,
  tool({
    name: 'undo',
    description: "Takes back the change with this receipt, or else this conversation's latest.",
    effect: 'changes',
    input: {
      receipt: z.string().optional().describe("From a change's answer."),
      ...AUTHOR,
    },
    run: async (app, { receipt, owner }) => ({ value: await undo(actAs(app, owner), receipt) }),
  }),
  tool({
    name: 'daily_review',
    description:
      "The whole evening review from one read: done, open, what agents finished or left stuck, the inbox against projects, drift, End-of-Day checks (tick them by id), tomorrow's plan, the notes written today, and the text of today's and the previous daily note.",
    effect: 'reads',
    input: {
      week: z
        .boolean()
        .default(false)
        .describe('Adds the last seven days, and what is waiting, someday or aged.'),
      limit: z
        .int()
        .min(1)
        .optional()
        .describe('The most of each list. "cut" has the length of any list that was cut.'),
    },
    async run(app, { week, limit }) {
      const whole = await reviewForAgent(app, week);
      const { shown, ...value } = limit ? cutReview(whole, limit) : fitReview(whole);
      return {
        value,
        notes: shown,
        projects: value.projects,
        projectFields: ['nextAction'],
      };
    },
  }),
  tool({
    name: 'read_handoff',
    description:
      'The newest 20 hand-off entries; "more" counts the older. They are memory, not the present: mind the date of each.',
    effect: 'reads',
    isAvailable: hasVault,
    takesVault: true,
    input: {},
    run: (app, { vault }) => ({
      value: { readAt: new Date().toISOString(), ...readHandoff(chooseVault(app, vault)) },
    }),
  }),
  tool({
    name: 'write_handoff',
    description:
      'Leaves a dated note for the next cold start: where work stopped, and what is next.',
    effect: 'adds',
    isAvailable: hasVault,
    takesVault: true,
    input: { text: z.string().describe('The entry, up to 8 KiB.'), ...AUTHOR },
    run: async (app, { vault, owner, ...values }) => ({
      value: await perform(app, { action: 'handoff', vault, owner, values }),
    }),
  }),
];
