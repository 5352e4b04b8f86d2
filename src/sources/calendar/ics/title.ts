import { oneLine } from '../../../core/text';
import { shorten } from '../../../core/words';

const LONGEST_TITLE = 300;

/** These characters are not seen, and can reorder text or hide it. Joiners stay, which emoji and some scripts need. */
const UNSEEN = /[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

export const toPlainLine = (text: string): string =>
  oneLine(text.slice(0, LONGEST_TITLE * 10).replace(UNSEEN, ''));

export const toTitle = (summary = ''): string =>
  shorten(toPlainLine(summary), LONGEST_TITLE) || '(No title)';
