// Each Kanban board spells its cards' times in its own way. An entry holds them in the usual way,
// as `@@{14:00}`, so that nothing else has to know which board it is on.

import { escapePattern } from '../../core/text';
import { moment } from '../text/libraries';
import { formatClockTime, parseHours, USUAL_TIME_FORMAT } from './spell-times';

export interface CardTimeStyle {
  trigger: string;
  /** The board's time format is written in moment's tokens. */
  format: string;
}

export const USUAL_CARD_TIMES: CardTimeStyle = { trigger: '@@', format: USUAL_TIME_FORMAT };

/** Code is matched only so that what is in it is passed over. */
export const CODE = '`[^`\\r\\n]{0,500}`';

/** Translates the times of one board between its own spelling and the usual one. */
export class CardTimes {
  private readonly pattern: RegExp;
  private readonly isUsual: boolean;

  constructor(private readonly style: CardTimeStyle) {
    this.isUsual =
      style.trigger === USUAL_CARD_TIMES.trigger && style.format === USUAL_CARD_TIMES.format;
    this.pattern = new RegExp(
      String.raw`${CODE}|(?:@@|${escapePattern(style.trigger)})\{([^{}\r\n]{1,40})\}`,
      'g',
    );
  }

  toUsual(written: string): string {
    return this.replace(written, (time) => `${USUAL_CARD_TIMES.trigger}{${time}}`);
  }

  /** Respells an edited block in the board's way. A time that is as it was `written` keeps every character. */
  fromUsual(block: string, written = ''): string {
    const { trigger, format } = this.style;
    const former = [...written.matchAll(this.pattern)];
    return this.replace(block, (time) => {
      const same = former.find(([, value]) => this.readTime(value) === time);
      return same?.[0] ?? `${trigger}{${formatClockTime(time, format)}}`;
    });
  }

  private replace(text: string, respell: (time: string) => string): string {
    if (this.isUsual) return text;
    return text.replace(this.pattern, (whole, value: string | undefined) => {
      const time = this.readTime(value);
      return time ? respell(time) : whole;
    });
  }

  /** A range is no time of the plugin's, so it is left as it is. */
  private readTime(value = ''): string | undefined {
    const hours = parseHours(value);
    if (hours) return hours.endTime ? undefined : hours.time;
    const parsed = moment().utc(value, this.style.format, 'en', true);
    return parsed.isValid() ? parsed.format(USUAL_TIME_FORMAT) : undefined;
  }
}
