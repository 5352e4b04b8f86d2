// Each Kanban board spells its cards' dates in its own way. An entry holds them in the usual way,
// as `@{2026-03-10}` or `@[[2026-03-10]]`, so that nothing else has to know which board it is on.

import type { Moment } from 'moment';
import { groupBy } from '../../core/collections';
import { isDay, type Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import { escapePattern } from '../../core/text';
import { shorten } from '../../core/words';
import { moment } from '../text/libraries';
import { CardTimes, CODE, USUAL_CARD_TIMES, type CardTimeStyle } from './card-times';
import { locales } from './locales';

export interface CardDateStyle {
  trigger: string;
  /** The board's date format is written in moment's tokens. */
  format: string;
  /** This is set if a new date is written as a link to its daily note. */
  isLinked: boolean;
  times: CardTimeStyle;
}

export const USUAL_CARD_DATES: CardDateStyle = {
  trigger: '@',
  format: 'YYYY-MM-DD',
  isLinked: false,
  times: USUAL_CARD_TIMES,
};

/** A card's date is the trigger, such as `@`, with the braces or the link that follow it. */
interface CardDate {
  whole: string;
  trigger: string;
  /** The value is the date as the board spells it. */
  value: string;
  isLink: boolean;
  /** The target is where a Markdown link leads. */
  target: string | undefined;
}

const BRACES = String.raw`\{([^{}\r\n]{1,80})\}`;
const WIKILINK = String.raw`\[\[([^[\]\r\n]{1,80})\]\]`;
const MARKDOWN_LINK = String.raw`\[([^[\]\r\n]{1,80})\]\(([^()\r\n]{1,400})\)`;
const LOCALE_SAMPLES = 20;

/** Translates the dates and times of one note between its own spelling and the usual one. */
export class CardDates {
  private readonly pattern: RegExp;
  private readonly times: CardTimes;
  private locale: string | undefined;

  constructor(
    readonly style: CardDateStyle,
    private readonly note: string,
  ) {
    this.times = new CardTimes(style.times);
    const trigger = escapePattern(style.trigger);
    // A doubled trigger opens a time.
    this.pattern = new RegExp(
      `${CODE}|(?<![\\w@]|${trigger})(${trigger}|@)(?:${BRACES}|${WIKILINK}|${MARKDOWN_LINK})`,
      'g',
    );
  }

  /** Returns text of this note with its dates in the usual spelling. */
  toUsual(written: string): string {
    return this.replace(this.times.toUsual(written), (date) => this.spellAsUsual(date));
  }

  /** Respells an edited block in the board's way. A date that is as it was `written` keeps every character. */
  fromUsual(block: string, written = ''): string {
    const former = this.findIn(this.times.toUsual(written));
    const unchanged = groupBy(former, (date) => this.spellAsUsual(date));
    const model = former.findLast((date) => this.isMeantAsDate(date));
    const dated = this.replace(block, (date) => {
      const same = unchanged.get(date.whole)?.pop();
      if (same) return same.whole;
      if (date.trigger !== '@' || date.target !== undefined) return date.whole;
      if (isDay(date.value))
        return this.spell(date.value, model ?? (date.isLink ? date : undefined));
      return this.isMeantAsDate(date) ? this.style.trigger + date.whole.slice(1) : date.whole;
    });
    return this.times.fromUsual(dated, written);
  }

  /** Respells each date in text of this note that the `other` note would not read as the same day, and gives each time that note's spelling. */
  respellFor(other: CardDates, written: string): string {
    const { trigger, format } = other.style;
    const dated = this.replace(this.times.toUsual(written), (date) => {
      const day = this.readDay(date);
      const isReadThere =
        date.trigger === trigger &&
        parse(date.value, format)?.format(USUAL_CARD_DATES.format) === day &&
        (date.target === undefined || other.style !== USUAL_CARD_DATES);
      return day && !isReadThere ? other.spell(day, undefined) : date.whole;
    });
    return other.times.fromUsual(dated);
  }

  private findIn(text: string): CardDate[] {
    return [...text.matchAll(this.pattern)].flatMap((match) => toCardDate(match) ?? []);
  }

  private replace(text: string, respell: (date: CardDate) => string): string {
    return text.replace(this.pattern, (...match: (string | undefined)[]) => {
      const date = toCardDate(match);
      return date ? respell(date) : (match[0] ?? '');
    });
  }

  /** A day in the usual format is understood on any board, so that its next edit can mend it. */
  private readDay({ value }: CardDate): Day | undefined {
    const { format } = this.style;
    if (format === USUAL_CARD_DATES.format && isDay(value)) return value;
    const day = /\d/.test(value) && parse(value, format)?.format(USUAL_CARD_DATES.format);
    return day && isDay(day) ? day : isDay(value) ? value : undefined;
  }

  /**
   * A link after the trigger may be to a person or a picture. Anything else counts as a date, so
   * that a bad one is reported.
   */
  private isMeantAsDate(date: CardDate): boolean {
    if (!date.isLink || this.readDay(date)) return true;
    return date.target === undefined && /^\d/.test(date.value) && !/\.[a-z]/i.test(date.value);
  }

  private spellAsUsual(date: CardDate): string {
    if (!this.isMeantAsDate(date)) return date.whole;
    const value = this.readDay(date) ?? date.value;
    return date.isLink ? `@[[${value}]]` : `@{${value}}`;
  }

  /** Spells a day as the board would, keeping the kind of link and any time of day of the date that it replaces. */
  private spell(day: Day, model: CardDate | undefined): string {
    const { trigger, isLinked } = this.style;
    const value = this.format(day, model);
    if (!(model?.isLink ?? isLinked)) return `${trigger}{${value}}`;
    for (const encode of [encodeURIComponent, encodeURI]) {
      const at = model?.target?.lastIndexOf(encode(model.value)) ?? -1;
      if (!model?.target || at < 0) continue;
      const ending = model.target.slice(at + encode(model.value).length);
      return `${trigger}[${value}](${model.target.slice(0, at)}${encode(value)}${ending})`;
    }
    return `${trigger}[[${value}]]`;
  }

  private format(day: Day, model: CardDate | undefined): string {
    const { format } = this.style;
    if (format === USUAL_CARD_DATES.format) return day;
    const time = (model && parse(model.value, format)?.format('HH:mm:ss')) ?? '00:00:00';
    const value = moment()
      .utc(`${day}T${time}Z`)
      .locale((this.locale ??= this.findLocale()))
      .format(format);
    if (parse(value, format, [this.locale])?.format(USUAL_CARD_DATES.format) !== day)
      throw refuseWrite(
        'unsafe',
        `This board's date format, ${shorten(format, 60)}, cannot tell ${day} from other days.`,
      );
    return value;
  }

  /** Obsidian's language is not kept in the vault, so it is taken from the dates that the note has. */
  private findLocale(): string {
    const { format } = this.style;
    const samples = this.findIn(this.note)
      .slice(0, LOCALE_SAMPLES)
      .map(({ value }) => value.normalize());
    const countSpelt = (locale: string): number =>
      samples.filter((value) => moment().utc(value, format, locale).format(format) === value)
        .length;
    const counts = locales().map(countSpelt);
    return locales()[counts.indexOf(Math.max(...counts))] ?? 'en';
  }
}

function toCardDate(match: (string | undefined)[]): CardDate | undefined {
  const [whole = '', trigger, braced, linked, label, target] = match;
  const value = braced ?? linked ?? label;
  if (trigger === undefined || value === undefined) return undefined;
  return { whole, trigger, value, isLink: braced === undefined, target };
}

/**
 * The Kanban plugin forgives a missing zero or another separator, and so does this. Unlike the
 * plugin, this never guesses at text that is left over.
 */
function parse(written: string, format: string, among = locales()): Moment | undefined {
  const value = written.normalize();
  for (const locale of among) {
    const parsed = moment().utc(value, format, locale, true);
    if (parsed.isValid()) return parsed.locale('en');
  }
  const loose = moment().utc(value, format, 'en');
  const { unusedTokens, unusedInput } = loose.parsingFlags();
  const isWhole = !/[\p{L}\d]/u.test([...unusedTokens, ...unusedInput].join(''));
  return loose.isValid() && isWhole && !isDay(value) ? loose : undefined;
}
