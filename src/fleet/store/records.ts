// These are the records that Freshlist keeps in a claim store, which itself sees only text.
import * as z from 'zod';
import { parseRecord, Versioned } from '../../disk/records';

export const ClaimDetails = z.object({
  /** The trace lets the vault find the task again after its line was changed by hand. */
  trace: z.string().optional(),
  /** The claim was stored under these ids before, and its owner may still use them. */
  former: z.array(z.string()).default([]),
  title: z.string().optional(),
  since: z.string().optional(),
  /** The lease tells this claim from every other on its task. */
  lease: z.string().optional(),
  /** The task's earlier failures are stored under this id. */
  failedAs: z.string().optional(),
  /** The claim was made in this checkout of its vault. */
  checkout: z.string().optional(),
});
export type ClaimDetails = z.infer<typeof ClaimDetails>;

export const MarkDetails = ClaimDetails.pick({ trace: true, former: true }).extend({
  path: z.string().optional(),
});
export type MarkDetails = z.infer<typeof MarkDetails>;

/** This trace replaces the one that its claim was taken with. */
export const TraceRecord = z.object({ key: z.string(), trace: z.string() });

export const FailureRecord = z.object({
  id: z.string(),
  title: z.string(),
  trace: z.string().optional(),
  failures: z.array(z.object({ at: z.string(), owner: z.string(), reason: z.string() })),
  restsUntil: z.number(),
  freedAnswer: z.string().optional(),
});
export type FailureRecord = z.infer<typeof FailureRecord>;

export const LoggedEvent = z.object({
  at: z.string(),
  what: z.enum(['claimed', 'renewed', 'released', 'failed', 'finished', 'retried']),
  id: z.string(),
  title: z.string(),
  owner: z.string().optional(),
  reason: z.string().optional(),
  /** The work on the task ended with this note. */
  note: z.string().optional(),
  /** The claim was released because its work is done, on a task that Freshlist cannot tick. */
  isWorked: z.boolean().optional(),
  /** The task was in this note, which may have been excluded since. */
  path: z.string().optional(),
  /** A finished task had these ids, before the change and after it. */
  lines: z.array(z.string()).optional(),
  /** The agent itself released the claim or reported the failure, and not a person who gave its name. */
  isByAgent: z.boolean().optional(),
  /** Every event of one claim has the same lease. */
  lease: z.string().optional(),
  /** An event that starts or extends a claim says when the claim runs out. */
  until: z.string().optional(),
});
export type LoggedEvent = z.infer<typeof LoggedEvent>;

export const parseStored = <T>(text: string, schema: z.ZodType<T>): T | undefined =>
  schema.safeParse(parseRecord(text, Versioned.loose())).data;
