import { matchAt, type Dialect } from './dialect';

const DATE = /@\{([^{}]{1,40})\}|@(\[\[\d[^[\]]{0,40}\]\])/y;

/** The Kanban plugin writes a card's date as `@{2026-03-10}`. A card's time, `@@{10:00}`, is not read. */
export const kanban: Dialect = {
  opener: /(?<![@\w])@[{[]/,

  read(text, start) {
    const match = matchAt(DATE, text, start);
    if (!match) return undefined;
    return {
      name: 'due',
      value: match[1] ?? match[2] ?? '',
      dialect: 'kanban',
      start,
      end: start + match[0].length,
    };
  },
};
