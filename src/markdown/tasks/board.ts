// This file reads the boards of Obsidian's Kanban plugin.
import { ignoreFailure } from '../../core/failures';
import { CardDates, USUAL_CARD_DATES } from '../dates/card-dates';
import { lineEnd, nextLineStart } from '../text/cursor';
import { findFrontMatter } from '../text/front-matter';
import { yaml } from '../text/libraries';
import { scanOutline, type Outline } from '../outline/outline';
import { bareName } from './sections';
import { DEFAULT_SYNTAX, type Syntax } from '../fields/syntax';

export interface Board {
  dates: CardDates;
  /** The board's archive begins at this offset. */
  archiveStart: number;
  /** The cards of these lanes are finished, whether or not they are ticked. */
  doneLanes: { start: number; end: number }[];
}

export function readBoard(text: string, { headings }: Outline, syntax: Syntax): Board | undefined {
  const dates = findBoardDates(text, syntax);
  if (!dates) return undefined;
  // The archive is the last lane, after a rule. Its heading is in the user's language, so the words
  // cannot tell.
  const last = headings.at(-1);
  const isArchive =
    last && /[\r\n]\*\*\*\s*$/.test(text.slice(Math.max(0, last.start - 20), last.start));
  const doneLanes = headings.flatMap((heading, index) => {
    const [start, end] = [heading.end, headings[index + 1]?.start ?? text.length];
    return isDoneLane(heading.text, text.slice(start, end)) ? { start, end } : [];
  });
  return { dates, archiveStart: isArchive ? last.start : Infinity, doneLanes };
}

/** The plugin writes one of these, in the user's language, at the top of a lane that marks its cards complete. */
const COMPLETE_MARKS =
  'complete fertiggestellt completato concluído выполнено 完了 完成 완료됨'.split(' ');
const DONE_NAMES = new Set([
  ...COMPLETE_MARKS,
  ...'done completed finished erledigt fertig abgeschlossen fait terminé terminés terminées'.split(
    ' ',
  ),
  ...'hecho terminado completado feito concluídos concluídas fatto klaar gereed klart'.split(' '),
  ...'zrobione gotowe hotovo tamamlandı готово сделано завершено зроблено 已完成 완료'.split(' '),
]);

function isDoneLane(title: string, body: string): boolean {
  const mark = /^\*\*([\p{L}\p{M}]+)\*\*[ \t]*(?:[\r\n]|$)/u.exec(body.trimStart())?.[1];
  // A lane's title may end in the most cards that the lane should hold, as in "Done (10)".
  return (
    COMPLETE_MARKS.includes(bareName(mark ?? '')) ||
    DONE_NAMES.has(bareName(title.replace(/\(\d+\)$/, '')))
  );
}

/** Finds how a note spells its cards' dates, or returns undefined if the note is no board. */
export function findBoardDates(text: string, { cardDates }: Syntax): CardDates | undefined {
  if (!text.startsWith('---') || !text.includes('kanban-plugin')) return undefined;
  const frontMatter = findFrontMatter(text)?.yaml ?? '';
  if (!/^kanban-plugin:/m.test(frontMatter)) return undefined;
  const block = text.slice(text.lastIndexOf('%% kanban:settings') >>> 0);
  const json = block.slice(block.indexOf('{'), block.lastIndexOf('}') + 1);
  // The front matter overrides the block at the board's end. Settings that do not parse count as
  // absent, since the plugin cannot open such a board at all.
  const settings: Record<string, unknown> = {
    ...ignoreFailure(() => JSON.parse(json) as object),
    ...(/(?:date|time)-/.test(frontMatter) &&
      ignoreFailure(() => yaml().parse(frontMatter, { logLevel: 'error' }) as object)),
  };
  const textAt = (key: string): string | undefined => {
    const value = settings[key];
    return typeof value === 'string' && value !== '' && value.length <= LONGEST_SETTING
      ? value
      : undefined;
  };
  const style = {
    trigger: textAt('date-trigger') ?? cardDates.trigger,
    format: textAt('date-format') ?? cardDates.format,
    isLinked: Boolean(settings['link-date-to-daily-note'] ?? cardDates.isLinked),
    times: {
      trigger: textAt('time-trigger') ?? cardDates.times.trigger,
      format: textAt('time-format') ?? cardDates.times.format,
    },
  };
  return new CardDates(style, text);
}

const LONGEST_SETTING = 100;

/** Builds the function that respells the dates in lines which move from one note to another. */
export function dateRespeller(from: string, to: string, syntax: Syntax): (line: string) => string {
  const [source, destination] = [findBoardDates(from, syntax), findBoardDates(to, syntax)];
  if (!source && !destination) return (line) => line;
  const usual = new CardDates(USUAL_CARD_DATES, '');
  return (line) => (source ?? usual).respellFor(destination ?? usual, line);
}

const SETTINGS = /^%% kanban:settings/gm;

export const isBoard = (note: string): boolean =>
  findBoardDates(note, DEFAULT_SYNTAX) !== undefined;

/** Cuts off a board's archive and settings, below which no line may be added. Any other note comes back whole. */
export function withoutBoardFooter(note: string): string {
  if (!note.includes('kanban')) return note;
  // A note about the plugin may quote its settings, but does not end with them.
  const hasSettings = isBoard(note) || note.trimEnd().endsWith('%%');
  const lanes = note.slice(0, hasSettings ? [...note.matchAll(SETTINGS)].at(-1)?.index : undefined);
  const { archiveStart = Infinity } = readBoard(lanes, scanOutline(lanes), DEFAULT_SYNTAX) ?? {};
  const end = archiveStart < lanes.length ? lanes.lastIndexOf('***', archiveStart) : lanes.length;
  if (end === note.length) return note;
  const last = note.slice(0, end).trimEnd().length;
  return last === 0 ? '' : note.slice(0, nextLineStart(note, lineEnd(note, last)));
}
