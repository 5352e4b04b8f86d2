import { basename } from 'node:path';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { isTimeZone, USUAL_WORK_HOURS } from '../../../core/clock';
import { ignoreFailure, refuseOnFailure } from '../../../core/failures';
import { countMinutes } from '../../../core/hours';
import { Refusal } from '../../../core/refusal';
import { bareTag, isTag } from '../../../core/tags';
import { listInWords, shorten } from '../../../core/words';
import { describeCause, ignoreCodes } from '../../../disk/errors';
import { tidyPath } from '../../../disk/paths';
import { readBytes } from '../../../disk/read';
import { realPath } from '../../../disk/real-path';
import { findMainFolder } from '../../../disk/worktrees';
import { decode } from '../../../markdown/text/encoding';
import { namesOneDay } from '../../files/daily-names';
import { describeIssues, WITHOUT_GENERATED_CODE } from '../../files/files';
import { CONFIG_PATH } from './path';

export { CONFIG_PATH };

const OUTSIDE = 'must be a path inside the vault';
const PATH_KEYS = ['dailyFolder', 'dailyTemplate', 'inboxFolder', 'projectsFolder'] as const;

const text = (description: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().describe(description);
const path = (description: string): z.ZodOptional<z.ZodString> =>
  text(description).refine((value) => !value || tidyPath(value) !== undefined, OUTSIDE);

const tags = (usual: string, description: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z
    .array(z.string().refine((tag) => isTag(bareTag(tag)), 'must be a tag, such as "waiting"'))
    .default([usual])
    .describe(description);

export const Config = z.strictObject({
  $schema: z.string().optional(),
  dailyFolder: path('The folder of daily notes. Default: detected.'),
  dailyFormat: path(
    "Daily notes' names, in moment's tokens, such as YYYY/MM/YYYY-MM-DD. Default: detected.",
  ).refine(
    (format) => !format || namesOneDay(format),
    'must name one day inside the vault, as YYYY-MM-DD does',
  ),
  dailyTemplate: path('The note that a new daily note is made from. Default: detected.'),
  inboxFolder: path('Default: the top-level folder named Inbox.'),
  projectsFolder: path('Default: the top-level folder named Projects.'),
  tasksSection: text('The heading that added tasks go under. Default: Tasks.'),
  captureSection: text('The heading that captures go under. Default: Captures.'),
  workLogSection: text('The heading that logged work goes under. Default: Work Log.'),
  endOfDaySection: text('The heading of the End-of-Day checks. Default: End-of-Day Check.'),
  carryOverDays: z
    .int()
    .min(0)
    .max(36_500)
    .default(7)
    .describe('For how many days an undated task in a daily note stays in Today.'),
  name: text(
    "Copies of a vault that have one name share claims through Redis. Default: the folder's name.",
  ),
  exclude: z
    .array(z.string().min(1))
    .default([])
    .describe('Globs of notes and folders that are never read, such as "Attic/**".'),
  doneDate: z
    .boolean()
    .optional()
    .describe('Whether finishing a task writes the date. Default: as the vault does.'),
  claimWhere: text('A filter that every claimed task must match, such as "-#human-only".'),
  waitingTags: tags(
    'waiting',
    'Tags that mark a task as waiting for somebody. The first is the one that is written.',
  ),
  somedayTags: tags(
    'someday',
    'Tags that keep a task for someday. The first is the one that is written.',
  ),
  timeZone: text("Such as Europe/Lisbon. Default: the system's.").refine(
    (zone) => !zone || isTimeZone(zone),
    'must be a time zone such as Europe/Lisbon',
  ),
  dayStartsAt: z
    .string()
    .regex(/^(?:(?:[01]?\d|2[0-3]):[0-5]\d)?$/, 'must be a time such as 04:00')
    .default('00:00')
    .describe('When the day turns, for those who work past midnight.'),
  workHours: z
    .string()
    .regex(
      /^(?:[01]?\d|2[0-3]):[0-5]\d-(?:(?:[01]?\d|2[0-3]):[0-5]\d|24:00)$/,
      'must be a range such as 09:00-17:00',
    )
    .refine(
      (hours) => new Set(hours.split('-').map(countMinutes)).size > 1 || !hours.includes('-'),
      'must end at another time than it starts',
    )
    .default(USUAL_WORK_HOURS)
    .describe('The hours within which the agenda counts free time.'),
});

export type Config = z.infer<typeof Config> & { unknownKeys: string[] };

/** An unknown key is only reported, since it may be from a later version of Freshlist on another machine. */
const KnownConfig = Config.strip();

/** Refuses a wrong configuration, since answering without it would quietly give the wrong lists. */
export function readConfig(root: string): Config {
  let bytes: Buffer | undefined;
  try {
    // A configuration is often not committed, and what it keeps back must stay so in every worktree.
    bytes = readConfigFile(root) ?? readConfigFile(findMainFolder(root));
  } catch (error) {
    throw new Refusal('unreadable', `Cannot read ${CONFIG_PATH}: ${describeCause(error)}.`);
  }
  const given = parseConfig(bytes && decode(bytes).text);
  const result = KnownConfig.safeParse(given, WITHOUT_GENERATED_CODE);
  if (!result.success)
    throw new Refusal('misconfigured', `Correct ${CONFIG_PATH}: ${describeIssues(result.error)}.`);

  // "/Journal" means the vault's Journal if there is one. Otherwise it is an absolute path, outside the vault.
  for (const key of PATH_KEYS) {
    const [lead, top] = result.data[key]?.split(/[/\\]+/) ?? [];
    if (lead === '' && top && !existsSync(join(root, top))) {
      throw new Refusal('misconfigured', `Correct ${CONFIG_PATH}: ${key}: ${OUTSIDE}.`);
    }
  }
  const unknownKeys = Object.keys(given as object).filter(
    (key) => !Object.hasOwn(Config.shape, key),
  );
  return { ...result.data, unknownKeys };
}

export function unknownKeysInWords(keys: string[]): string {
  const quoted = keys.map((key) => `"${key}"`);
  return `Freshlist does not know ${shorten(listInWords(quoted, 'or'), 200)}. Correct the spelling, or update Freshlist.`;
}

export function parseConfig(text: string | undefined): unknown {
  const explain = (cause: string): string =>
    `Correct ${CONFIG_PATH}: it is not valid JSON. ${cause}`;
  return text?.trim()
    ? refuseOnFailure('misconfigured', explain, (): unknown => JSON.parse(text))
    : {};
}

/** A vault is called what its configuration says, or else what its folder is called. */
export function nameVault(root: string): string {
  // A read of the vault reports a wrong configuration, and that report needs a name too.
  const configured = ignoreFailure(() => readConfig(root).name);
  const folder = ignoreCodes(['ENOENT', 'ENOTDIR'], () => realPath(root)) ?? root;
  return (configured || basename(folder)).normalize();
}

/** Names a vault as its repository's main worktree does, so that an id's tag means the same in every worktree. */
export const nameMainVault = (root: string): string => nameVault(findMainFolder(root));

/** Most vaults have no configuration, and an exception on every request costs more than a stat. */
function readConfigFile(root: string): Buffer | undefined {
  const file = join(root, CONFIG_PATH);
  return ignoreCodes(
    ['ENOTDIR'],
    () => statSync(file, { throwIfNoEntry: false }) && readBytes(file),
  );
}
