// What Freshlist keeps in a claim store, which itself sees only text.
import * as z from 'zod';
import type { LoggedEvent } from './events';
import { parseRecord } from '../../disk/records';

const FORMAT = 1;

const ClaimDetails = z.object({
  trace: z.string().optional(),
  /** The ids that it was stored under before, which its owner may still use. */
  former: z.array(z.string()).default([]),
  title: z.string().optional(),
  since: z.string().optional(),
  /** Tells this claim from every other on its task. */
  lease: z.string().optional(),
  /** The id that its task's earlier failures are stored under. */
  failedAs: z.string().optional(),
});
export type ClaimDetails = z.infer<typeof ClaimDetails>;

const FailureRecord = z.object({
  id: z.string(),
  title: z.string(),
  trace: z.string().optional(),
  failures: z.array(z.object({ at: z.string(), owner: z.string(), reason: z.string() })),
  restsUntil: z.number(),
});
export type FailureRecord = z.infer<typeof FailureRecord>;

const Event = z.object({
  at: z.string(),
  what: z.enum(['claimed', 'renewed', 'released', 'failed', 'finished', 'retried']),
  id: z.string(),
  title: z.string(),
  owner: z.string().optional(),
  reason: z.string().optional(),
  lease: z.string().optional(),
  until: z.string().optional(),
});

const Versioned = z.looseObject({ format: z.literal(FORMAT) });

const parse = <T>(text: string, schema: z.ZodType<T>): T | undefined =>
  schema.safeParse(parseRecord(text, Versioned)).data;

export const asStored = (record: Partial<ClaimDetails> | FailureRecord | LoggedEvent): string =>
  JSON.stringify({ format: FORMAT, ...record });

/** A claim that release 0.1 took has nothing stored with it. */
export const detailsIn = (text = ''): ClaimDetails =>
  (text && parse(text, ClaimDetails)) || { former: [] };

export const failuresIn = (texts: string[]): FailureRecord[] =>
  texts.flatMap((text) => parse(text, FailureRecord) ?? []);

export const eventsIn = (texts: string[]): LoggedEvent[] =>
  texts.flatMap((text) => parse(text, Event) ?? []);
