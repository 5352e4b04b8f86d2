import { contain, isolate, isolateQuoted } from '../core/direction';
import type { CalendarEvent } from '../core/events';
import type { TimeFields } from '../core/task';
import { plainEventTitle, plainTitle, shorten, withTime } from '../core/words';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 };
const LONGEST_EVENT_TITLE = 140;

const isColourful = process.stdout.isTTY && !process.env.NO_COLOR && process.stdout.hasColors();

/**
 * Cleans a text so that it cannot move the cursor, retitle the window or reorder other lines. The
 * text gains no character, so it can be copied.
 */
export const withoutControls = (text: string): string =>
  contain(text.replace(/[\t\r\n]+/g, ' ').replace(/\p{Cc}/gu, ''));

/** Cleans a text that is only read, and lets each quoted title in it keep its own direction. */
export const sanitize = (text: string): string => isolateQuoted(withoutControls(text));

/** Prints a name or a field's value so that it keeps its own direction beside other text. */
export const printName = (name: string): string => isolate(withoutControls(name));

export const printTitle = (title: string, most = Infinity): string =>
  printName(shorten(plainTitle(title), most));

export const printTimedTitle = (task: TimeFields & { title: string }, most?: number): string =>
  withTime(task, printTitle(task.title, most));

/** A stranger may have written the title, so it is kept short. */
export const printEventTitle = (event: CalendarEvent): string =>
  printName(shorten(plainEventTitle(event), LONGEST_EVENT_TITLE));

/** Puts a vault's name before the name of something in that vault, while several are open. */
export const inVault = (vault: string | undefined, name: string): string =>
  vault === undefined ? name : `${printName(vault)}: ${name}`;

export const styled = (style: keyof typeof CODES, text: string): string =>
  isColourful && text !== '' ? `\x1b[${CODES[style]}m${sanitize(text)}\x1b[0m` : sanitize(text);

/** Prints a titled block of indented lines, or nothing if there are no lines. */
export const block = (title: string, lines: string[]): string[] =>
  lines.length === 0
    ? []
    : ['', styled('bold', title), ...lines.map((line) => `  ${line}`.trimEnd())];

export const widest = (texts: string[]): number =>
  texts.reduce((most, text) => Math.max(most, text.length), 0);
