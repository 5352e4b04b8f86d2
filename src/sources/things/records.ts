import * as z from 'zod';
import { toDay, type Day } from '../../core/day';
import { classifyError, Refusal } from '../../core/refusal';
import { query } from './database';

/** Up to version 21 the columns and the date encoding were different. */
const OLDEST_VERSION = 22;
export const NEWEST_KNOWN_VERSION = 29;

/** Things packs a day into one integer, with no time zone. */
export const packDay = (day: Day): number =>
  (Number(day.slice(0, 4)) << 16) | (Number(day.slice(5, 7)) << 12) | (Number(day.slice(8)) << 7);

const day = z
  .number()
  .nullable()
  .transform((packed) =>
    packed ? toDay(packed >> 16, (packed >> 12) & 15, (packed >> 7) & 31) : undefined,
  );
const number = z
  .number()
  .nullable()
  .transform((value) => value ?? 0);

const ToDoRecord = z.object({
  uuid: z.string(),
  title: z.string().nullable(),
  notes: z.string().nullable(),
  type: number,
  status: number,
  start: number,
  startBucket: number,
  startDate: day,
  deadline: day,
  deadlineSuppressionDate: day,
  todayIndexReferenceDate: day,
  todayIndex: number,
  index: number,
  stopDate: number,
  creationDate: number,
  project: z.string().nullable(),
  projectId: z.string().nullable(),
  projectStatus: number,
  projectStart: number,
  projectStartDate: day,
  tags: z.string().nullable(),
  /** For a copy of a repeating to-do, this is the day on which the app makes the next copy. */
  nextCopyDate: day,
});

export const PROJECT = 1;

export type ToDoRecord = z.infer<typeof ToDoRecord>;

const Answer = z.array(
  z.looseObject({ version: z.number().nullable(), uuid: z.unknown().optional() }),
);

export const TAG_SEPARATOR = '\x1f';

const VERSION = `
  SELECT (SELECT CAST(substr(value, instr(value, '<integer>') + 9) AS INTEGER)
          FROM Meta WHERE key = 'databaseVersion') AS version`;

/** Tests that a template has a day for its next copy. A template that repeats after completion has the year 1. */
const hasNextCopy = (template: string): string => `
  ${template}.rt1_recurrenceRule IS NOT NULL AND ${template}.status = 0 AND NOT ${template}.trashed
  AND NOT coalesce(${template}.rt1_instanceCreationPaused, 0)
  AND ${template}.rt1_nextInstanceStartDate > ${packDay('2000-01-01')}`;

/** This query finds the first day on which a repeating to-do is due to be made. */
const NEXT_REPEAT = `
  SELECT min(t.rt1_nextInstanceStartDate) AS nextRepeat FROM TMTask t
  LEFT JOIN TMTask h ON h.uuid = t.heading
  LEFT JOIN TMTask p ON p.uuid = coalesce(t.project, h.project)
  WHERE ${hasNextCopy('t')}
    AND NOT (coalesce(h.trashed, 0) OR coalesce(p.trashed, 0)) AND coalesce(p.status, 0) = 0`;

/** Selects the to-dos and projects that the app shows. A to-do under a heading has its project on the heading. */
const visible = (condition: string): string => `
  SELECT t.uuid, t.title, t.type, t.status, t.start, t.startBucket, t.startDate, t.deadline,
         t.deadlineSuppressionDate, t.todayIndexReferenceDate, t.todayIndex, t."index",
         t.stopDate, t.creationDate, p.title AS project, p.status AS projectStatus,
         p.start AS projectStart, p.startDate AS projectStartDate,
         template.rt1_nextInstanceStartDate AS nextCopyDate,
         t.notes, p.uuid AS projectId,
         (SELECT group_concat(tag.title, char(31)) FROM TMTaskTag link
          JOIN TMTag tag ON tag.uuid = link.tags WHERE link.tasks = t.uuid) AS tags
  FROM TMTask t
  LEFT JOIN TMTask h ON h.uuid = t.heading
  LEFT JOIN TMTask p ON p.uuid = coalesce(t.project, h.project)
  LEFT JOIN TMTask template ON template.uuid = t.rt1_repeatingTemplate AND ${hasNextCopy('template')}
  WHERE t.type IN (0, 1)
    AND NOT (t.trashed OR coalesce(h.trashed, 0) OR coalesce(p.trashed, 0))
    AND t.rt1_recurrenceRule IS NULL AND p.rt1_recurrenceRule IS NULL
    AND (${condition})`;

/** Reads with one statement, so that the version and every list come from one snapshot. */
export async function selectRows(
  file: string,
  condition: string,
  signal: AbortSignal,
): Promise<{ version: number; rows: ToDoRecord[]; nextRepeat: Day | undefined }> {
  const ask = async (sql: string): Promise<z.infer<typeof Answer>> =>
    Answer.parse(await query(file, sql, signal));
  const answer = await ask(
    `SELECT * FROM (${VERSION}) JOIN (${NEXT_REPEAT}) LEFT JOIN (${visible(condition)}) ON 1`,
  ).catch(async (error: unknown) => {
    if (classifyError(error) === 'unsupported') checkVersion(await ask(VERSION));
    throw error;
  });
  const version = checkVersion(answer);
  const rows = z.array(ToDoRecord).safeParse(answer.filter(({ uuid }) => uuid !== null));
  if (!rows.success) {
    throw new Refusal(
      'unsupported',
      `Things' database, version ${version}, holds values that Freshlist does not know. Update Freshlist.`,
    );
  }
  return { version, rows: rows.data, nextRepeat: day.safeParse(answer[0]?.nextRepeat).data };
}

function checkVersion([first]: z.infer<typeof Answer>): number {
  const version = first?.version;
  if (!version)
    throw new Refusal(
      'unsupported',
      "That database has no version, so it is not Things 3's. Correct THINGSDB.",
    );
  if (version < OLDEST_VERSION) {
    throw new Refusal(
      'unsupported',
      `Things' database is version ${version}, which is too old to read. Update Things and open it once.`,
    );
  }
  return version;
}
