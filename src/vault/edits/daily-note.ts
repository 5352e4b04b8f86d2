import { problemInWords } from '../../core/answers';
import { formatTime, type Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { Refusal } from '../../core/refusal';
import { count } from '../../core/words';
import { foldersAbove, isWithin, namePlaceholder } from '../../disk/paths';
import type { ReadText } from '../../disk/writer';
import { dayHeading } from '../../markdown/tasks/journal';
import type { FileEdit } from '../../sources/contract/plan';
import type { VaultScan } from '../notes/scan';
import { CONFIG_PATH } from '../settings/config/config';
import { findTemplateLocale } from './conventions';

/** A day's note as it is, or as the template would make it. */
export async function dailyNote(
  { day, path }: { day: Day; path: string },
  scan: VaultScan,
  clock: Clock,
  read: ReadText,
): Promise<{ file: FileEdit; notices: string[] }> {
  if (isSkipped(scan, path))
    throw new Refusal(`${path} is excluded, so no list would show it. Nothing was written.`);
  const text = await read(path);
  const note =
    text === undefined ? await fromTemplate(day, path, scan, clock) : { text, notices: [] };
  return {
    file: {
      path,
      text: note.text,
      isNew: text === undefined,
      splices: path === scan.syntax.journal ? dayHeading(note.text, day) : [],
    },
    // Settings that could not be read may have sent the text to the wrong place.
    notices: [...scan.files.problems.map(problemInWords), ...note.notices],
  };
}

export const isSkipped = ({ skip }: VaultScan, path: string): boolean =>
  foldersAbove(path).some((folder) => skip.folder(folder)) || skip.note(path);

async function fromTemplate(
  day: Day,
  path: string,
  scan: VaultScan,
  clock: Clock,
): Promise<{ text: string; notices: string[] }> {
  const { files, layout } = scan;
  if ((await scan.daily()).isNotDownloaded(day))
    throw new Refusal(
      `iCloud has not downloaded ${path} yet. Download it first. Nothing was written.`,
    );
  const twin = path.replace(/\.md$/, '.org');
  const refusal =
    layout.refusal ??
    (files.has(twin) &&
      `${day === clock.day ? "Today's" : "That day's"} note is ${twin}, and Freshlist writes only Markdown.`);
  if (refusal) throw new Refusal(`${refusal} Nothing was written.`);
  const template = await scan.template();
  const notices: string[] = [];
  if (layout.template?.path && !template) {
    const { path: missing } = layout.template;
    const isThere =
      files.problems.some(({ path }) => path && isWithin(missing, path)) ||
      files.has(namePlaceholder(missing));
    if (isThere)
      throw new Refusal(`Cannot read the daily template ${missing}. Nothing was written.`);
    notices.push(`The daily template ${missing} does not exist, so the note was made without it.`);
  }
  if (layout.isGuessed)
    notices.push(
      `Created ${path}. If daily notes belong elsewhere, set dailyFolder in ${CONFIG_PATH}.`,
    );
  else if (day !== clock.day) notices.push(`Created ${path}.`);
  const locale = template && (await findTemplateLocale(scan, template, day));
  const { text = '', dropped = 0 } =
    template?.fill(day, formatTime(clock.now, clock.calendar), locale) ?? {};
  if (dropped > 0)
    notices.push(`Left out ${count(dropped, 'Templater command')}: Freshlist never runs code.`);
  return { text, notices };
}
