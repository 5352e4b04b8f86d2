import { matchAt } from '../../text/cursor';
import type { Dialect } from './dialect';

const DATE = /@\{([^{}]{1,40})\}|@(\[\[\d[^[\]]{0,40}\]\])/y;

/** The Kanban plugin writes a card's date as `@{2026-03-10}`. A card's time, `@@{10:00}`, is a time mark. */
export const kanban: Dialect = {
  // `(@[[2026-03-10]])` is a reminder.
  opener: /(?<![@\w])@(?:\{|(?<!\(@)\[)/,

  read(text, start) {
    const [whole = '', braced, linked] = matchAt(DATE, text, start) ?? [];
    const value = braced ?? linked;
    return value
      ? { name: 'due', value, dialect: 'kanban', start, end: start + whole.length }
      : undefined;
  },
};
