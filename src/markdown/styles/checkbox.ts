import { Refusal } from '../../core/refusal';
import { firstLine, splitFirstLine } from '../text/cursor';
import type { FieldName } from '../fields/dialects/dialect';
import { findCardDate, LONGEST_LINE, readFacts } from '../fields/facts';
import {
  findField,
  insertBeforeFields,
  readFields,
  removeFields,
  setField,
  withoutField,
  withValue,
} from '../fields/fields';
import { nextInstance } from '../fields/recurrence';
import { removeTimedFields } from '../fields/set-time-marks';
import type { Syntax } from '../fields/syntax';
import type { TaskStyle } from './style';

/** The symbol is optional because vscode-journal writes `- [] text`. */
const BOX = /^\[([^[\]\r\n]\ufe0f?)?\]([^\S\r\n]+|(?![^\r\n]))/u;

/** A box that is empty or holds `!` or `?`, in the Latin or the full-width form, asks for something to be done. */
const OPEN_SYMBOL = /^[\s!?！？]/;

const LONGEST_DATE_FIELD = 30;
const USUAL_SYMBOLS = { open: ' ', 'in-progress': '/', done: 'x', cancelled: '-' };

/** The checkbox style is `- [ ] Text`, with its fields on the same line. */
export const checkbox: TaskStyle = {
  read(block, syntax) {
    if (!block.startsWith('[')) return undefined;
    const { symbol, text } = split(block);
    const status = symbol === undefined ? 'not-a-task' : (syntax.statuses[symbol] ?? 'open');
    return status === 'not-a-task' ? undefined : readFacts(text, status);
  },

  create: (text, { globalFilter }) =>
    `[ ] ${firstLine(text).includes(globalFilter) ? '' : `${globalFilter} `}${text}`,

  setStatus(block, status, { syntax, today }) {
    const { symbol = ' ', gap, text, rest } = split(block);
    let dated = text;
    if (text.length <= LONGEST_LINE) {
      const was = syntax.statuses[symbol];
      if (was === 'done' || was === 'cancelled') dated = removeTimedFields(dated, was);
      // No date is added to a line near the length limit, since a line over it gets another title,
      // and so another id.
      if (status !== 'open' && dated.length + LONGEST_DATE_FIELD <= LONGEST_LINE) {
        const isDated = status === 'done' ? syntax.setDoneDate : syntax.setCancelledDate;
        dated = isDated ? setField(dated, status, today, syntax) : removeFields(dated, status);
      }
    }
    return `[${symbolFor(status, syntax)}]${gap}${dated}${rest}`;
  },

  setStarted: (block, isStarted, syntax) =>
    withSymbol(block, symbolFor(isStarted ? 'in-progress' : 'open', syntax)),

  isOnHold: (block, { waitingSymbols }) =>
    waitingSymbols.some((symbol) => block.startsWith(`[${symbol}]`)),

  putOnHold: (block, { waitingSymbols: [symbol] }) => symbol && withSymbol(block, symbol),

  reword(block, change) {
    const { text, rest } = split(block);
    return block.slice(0, block.length - text.length - rest.length) + change(text) + rest;
  },

  setDate(block, name, day, { syntax, isCard }) {
    if (!isCard || name !== 'due' || findField(readFields(split(block).text).fields, name))
      return withField(block, name, day, syntax);
    const date = findCardDate(block, isCard);
    if (date) return day ? withValue(block, date, day) : withoutField(block, date);
    return day
      ? changeFields(block, (text) => insertBeforeFields(text, ` @{${day}}`, syntax))
      : block;
  },

  setPriority: (block, priority, { syntax }) => withField(block, 'priority', priority, syntax),

  addRepeat: (block, { rule, isWhenDone }, syntax) =>
    withField(block, 'recurrence', isWhenDone ? `${rule} when done` : rule, syntax),

  successor(block, doneOn, syntax) {
    const { gap, text } = split(block);
    const next = nextInstance(text, doneOn, syntax);
    return next && `[${symbolFor('open', syntax)}]${gap}${next}`;
  },
};

/** Marks a task as moved, or returns undefined if the vault has no symbol for that. */
export function asMoved(block: string, { statuses }: Syntax): string | undefined {
  const symbol = Object.keys(statuses).find((each) => statuses[each] === 'moved');
  return symbol && `[${symbol}] ${withoutCheckbox(block)}`;
}

/** Themes draw `[i]`, `[p]` and the like as icons, and people use them as bullets. */
export function hasIconBox(block: string, { statuses }: Syntax): boolean {
  const symbol = block[1] === ' ' ? undefined : BOX.exec(block)?.[1];
  return symbol !== undefined && !OPEN_SYMBOL.test(symbol) && statuses[symbol] === undefined;
}

export const withoutCheckbox = (block: string): string => block.replace(BOX, '');

export const startsWithCheckbox = (block: string): boolean => BOX.test(block);

function split(block: string): { symbol?: string; gap: string; text: string; rest: string } {
  const [line, rest] = splitFirstLine(block);
  const box = BOX.exec(line);
  const symbol = box ? (box[1] ?? ' ') : undefined;
  return { symbol, gap: box?.[2] ?? '', text: line.slice(box?.[0].length), rest };
}

const withSymbol = (block: string, symbol: string): string =>
  `[${symbol}${block.slice(block.indexOf(']'))}`;

const withField = (
  block: string,
  name: FieldName,
  value: string | undefined,
  syntax: Syntax,
): string =>
  changeFields(block, (text) =>
    value ? setField(text, name, value, syntax) : removeFields(text, name),
  );

const changeFields = (block: string, change: (text: string) => string): string =>
  checkbox.reword(block, (text) => {
    if (text.length > LONGEST_LINE)
      throw new Refusal(
        'too-large',
        'That line has over 20,000 characters, so its fields cannot be changed.',
      );
    return change(text);
  });

/** Returns the usual symbol for a status, unless the vault has given that symbol another meaning. */
function symbolFor(status: keyof typeof USUAL_SYMBOLS, { statuses }: Syntax): string {
  const symbols = [USUAL_SYMBOLS[status], ...Object.keys(statuses)];
  const symbol = symbols.find((each) => (statuses[each] ?? 'open') === status);
  if (symbol === undefined)
    throw new Refusal('unsupported', `This vault's statuses have no symbol for "${status}".`);
  return symbol;
}
