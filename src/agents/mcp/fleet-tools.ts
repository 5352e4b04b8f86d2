import * as z from 'zod';
import { listChanges } from '../../changes/list';
import { listActivity, parseSince } from '../../fleet/activity';
import { suggest } from '../../fleet/claiming';
import { DEFAULT_TTL_SECONDS, LONGEST_TTL_SECONDS } from '../../fleet/ledger/claims';
import { releaseClaim } from '../../fleet/releasing';
import { renewClaim } from '../../fleet/renewing';
import { retryTask } from '../../fleet/retrying';
import { readFleetState } from '../../fleet/fleet-state';
import { ownerArgument, tool, type Tool } from './tool';

const id = z.string().min(1).describe("The task's id.");
const owner = ownerArgument.describe('The name that it was claimed under.');
const ttl = z
  .number()
  .positive()
  .max(LONGEST_TTL_SECONDS)
  .default(DEFAULT_TTL_SECONDS)
  .describe("The claim's length, in seconds.");

export const FLEET_TOOLS: Tool[] = [
  tool({
    name: 'suggest_next',
    description:
      'The best tasks to do now, with reasons, and with issues verified. "fallback" adds what is due soon and the best of Anytime when there are too few. "omitted" counts the matches passed over.',
    effect: 'adds',
    writesWith: ['claim', 'ttl'],
    input: {
      limit: z.int().min(1).default(3).describe('How many.'),
      where: z
        .string()
        .optional()
        .describe('A filter, as in find_tasks. It reaches Upcoming and Anytime too.'),
      claim: ownerArgument
        .optional()
        .describe(
          'Your name, to take the first for you alone. If the result\'s "claim" is null, ask again in "retryAfter" seconds; with none, there is no work.',
        ),
      ttl,
    },
    async run(app, options) {
      const value = await suggest(app, options);
      return { value, claimed: value.claim?.id };
    },
  }),
  tool({
    name: 'renew_claim',
    description: 'Extends a claim. If it fails, the task is no longer yours: stop working on it.',
    effect: 'adds',
    isUrgent: true,
    input: { id, owner, ttl },
    run: async (app, { id, owner, ttl }) => ({ value: await renewClaim(app, id, owner, ttl) }),
  }),
  tool({
    name: 'release_claim',
    description: 'Gives a claimed task back. On an issue, do this after commenting or closing it.',
    effect: 'sets',
    isUrgent: true,
    input: {
      id,
      owner,
      failed: z
        .string()
        .optional()
        .describe('Why you could not do it. It then rests, and a third failure parks it.'),
      retry_in: z
        .number()
        .min(0)
        .max(LONGEST_TTL_SECONDS)
        .optional()
        .describe('How long it rests, in seconds.'),
    },
    async run(app, { id, owner, failed, retry_in }) {
      const value = await releaseClaim(app, id, owner, { failed, retryIn: retry_in });
      return { value, claimed: value.released?.id };
    },
  }),
  tool({
    name: 'retry_task',
    description: 'Frees a resting or parked task or an answered issue, and forgets its failures.',
    effect: 'sets',
    input: { id },
    run: async (app, { id }) => ({ value: await retryTask(app, id) }),
  }),
  tool({
    name: 'get_activity',
    description:
      'What agents did and who changed what in 7 days, newest first, with who holds what and what is stuck.',
    effect: 'reads',
    input: {
      since: z.string().optional().describe('A day, or a time in ISO form.'),
      limit: z.int().min(1).default(200).describe('The most of each list.'),
    },
    async run(app, { since, limit }) {
      const state = await readFleetState(app);
      const events = await listActivity(app, since);
      const changes = await listChanges(app, { since: parseSince(since, app.clock()) });
      const counts = { total: events.length, truncated: events.length > limit };
      const logged = { changes: changes.slice(0, limit), totalChanges: changes.length };
      return { value: { events: events.slice(0, limit), ...counts, ...logged, ...state } };
    },
  }),
];
