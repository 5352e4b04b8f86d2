import { problemInWords } from '../../core/answers';
import { formatTime } from '../../core/clock';
import type { Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { count } from '../../core/words';
import { foldersAbove, isWithin, namePlaceholder } from '../../disk/paths';
import { insertionInJournal, insertionInSection } from '../../markdown/edit/insertion';
import type { VaultScan } from '../notes/scan';
import { CONFIG_PATH } from '../settings/config/config';
import { findTemplateLocale, readTaskHabits } from './conventions';
import type { Destination, Draft } from './draft';

/** Finds a day's note as it is, or as the template would make it. */
export async function findDailyNote(day: Day, path: string, draft: Draft): Promise<Destination> {
  const { scan } = draft;
  const { syntax } = scan;
  if (isSkipped(scan, path))
    throw refuseWrite('excluded', `${path} is excluded, so no list would show it.`);
  const saved = await draft.read(path);
  const isNew = saved === undefined;
  const { text, notices } = isNew
    ? await fillTemplate(day, path, draft)
    : { text: saved, notices: [] };
  // Settings that could not be read may have sent the text to the wrong place.
  notices.unshift(...scan.files.problems.map(problemInWords));
  const note = { path, text, isNew, name: path, notices };
  if (path === syntax.journal)
    return {
      ...note,
      day: undefined,
      journalDay: day,
      insertionIn: (text, section) => insertionInJournal(text, day, section, syntax),
    };
  const habits = await readTaskHabits(scan, day);
  return {
    ...note,
    // A week's note is read as that of one of its days, which need not be the one that was named.
    day: (await scan.daily()).findDay(path) ?? day,
    insertionIn: (text, section) => insertionInSection(text, section, syntax, habits),
  };
}

export const isSkipped = ({ skip }: VaultScan, path: string): boolean =>
  foldersAbove(path).some((folder) => skip.folder(folder)) || skip.note(path);

async function fillTemplate(
  day: Day,
  path: string,
  { scan, clock }: Draft,
): Promise<Pick<Destination, 'text' | 'notices'>> {
  const { files, layout } = scan;
  if ((await scan.daily()).isNotDownloaded(day))
    throw refuseWrite('unreadable', `iCloud has not downloaded ${path} yet. Download it first.`);
  const twin = path.replace(/\.md$/, '.org');
  const refusal =
    layout.refusal ??
    (files.has(twin) &&
      `${day === clock.day ? "Today's" : "That day's"} note is ${twin}, and Freshlist writes only Markdown.`);
  if (refusal) throw refuseWrite('misconfigured', refusal);
  const template = await scan.template();
  const notices: string[] = [];
  if (layout.template?.path && !template) {
    const { path: missing } = layout.template;
    const isThere =
      files.problems.some(({ path }) => path && isWithin(missing, path)) ||
      files.has(namePlaceholder(missing));
    if (isThere) throw refuseWrite('unreadable', `Cannot read the daily template ${missing}.`);
    notices.push(`The daily template ${missing} does not exist, so the note was made without it.`);
  }
  if (layout.isGuessed)
    notices.push(
      `Created ${path}. If daily notes belong elsewhere, set dailyFolder in ${CONFIG_PATH}.`,
    );
  else if (day !== clock.day) notices.push(`Created ${path}.`);
  const locale = template && (await findTemplateLocale(scan, template, day));
  const { text = '', dropped = 0 } =
    template?.fill(day, formatTime(clock.now, clock.timekeeping), locale) ?? {};
  if (dropped > 0)
    notices.push(`Left out ${count(dropped, 'Templater command')}: Freshlist never runs code.`);
  return { text, notices };
}
