import type { Day } from '../../core/day';
import { formatHours } from '../../core/hours';
import { PRIORITIES, type Priority } from '../../core/task';
import { parseWhen } from '../../core/when';
import { parseHours } from '../../markdown/dates/spell-times';
import { findEstimate } from '../../markdown/fields/estimates';
import { parseRepeat } from '../../markdown/fields/repeat-rule';

/** A typed task is what a line such as "Call Sam friday #home !high" asks for. */
export interface TypedTask {
  text: string;
  scheduled?: Day;
  due?: Day;
  /** This is a time or a range, such as `15:00-16:00`. */
  at?: string;
  repeat?: string;
  priority?: Priority;
}

/** An ending is the last words of a line, with the field that they give. */
interface Ending {
  name: 'due' | 'scheduled' | 'at' | 'repeat';
  value: string;
  length: number;
}

const MOST_WORDS_IN_DATE = 4;
const MOST_WORDS_IN_TIME = 5;
const MOST_WORDS_IN_ESTIMATE = 4;

/** These are days to `parseWhen`, but at the end of a title they are more often words: "Print in 3d". */
const MORE_OFTEN_WORDS =
  /^(?:(?:in )?\d+[dwmy]|(?:\d+|a) (?:day|week|month|year)s?|sun|sat|wed|weekend)$/i;

/** No title ends in one of these, so the words after it belong to the title: "Prepare slides for Friday". */
const NEEDS_MORE_WORDS =
  /^(?:about|after|and|at|before|between|by|due|during|each|every|for|from|into|last|next|not|of|or|other|per|since|than|the|this|through|till|to|until|with|&)$/i;

/** Only a date, a time or a repeat at the end counts, so that "Book the Friday table" stays as it is. */
export function readTypedTask(line: string, today: Day): TypedTask {
  const task: Omit<TypedTask, 'text'> = {};
  const words = line.split(/\s+/).filter((word) => {
    const priority = PRIORITIES.find((each) => `!${each}` === word.toLowerCase());
    if (priority) task.priority = priority;
    return word !== '' && !priority;
  });
  const kept: string[] = [];
  for (;;) {
    for (let length; (length = countKept(words));) kept.unshift(...words.splice(-length));
    const ending = findTime(words, today) ?? findRepeat(words) ?? findDate(words, today);
    if (!ending || task[ending.name]) break;
    const lastWord = words.at(-ending.length - 1) ?? '';
    if (NEEDS_MORE_WORDS.test(lastWord)) break;
    task[ending.name] = ending.value;
    words.splice(-ending.length - 1, Infinity, lastWord.replace(/(?<=.),$/, ''));
  }
  return { text: [...words, ...kept].join(' '), ...task };
}

/** Counts the words of a last tag or estimate, which stays in the title and hides no date before it. */
function countKept(words: string[]): number {
  for (let length = 1; length < words.length && length <= MOST_WORDS_IN_ESTIMATE; length++) {
    const phrase = words.slice(-length).join(' ');
    if (length === 1 && phrase.startsWith('#')) return 1;
    if (findEstimate(phrase)?.whole === phrase) return length;
  }
  return 0;
}

/**
 * A time counts after "at" or a day, or with am or pm, and a range after "from" too. Otherwise it
 * may be a verse or a score. One that follows a deadline stays in the title, since it is no time to begin.
 */
function findTime(words: string[], today: Day): Ending | undefined {
  for (let length = Math.min(MOST_WORDS_IN_TIME, words.length - 1); length > 0; length--) {
    const phrase = words.slice(-length).join(' ');
    const hours = parseHours(phrase);
    if (!hours || hours.time === '24:00') continue;
    const word = words.at(-length - 1)?.toLowerCase();
    const isAnnounced = word === 'at' || (word === 'from' && hours.endTime !== undefined);
    if (isAnnounced) length++;
    const before = words.slice(0, -length);
    const day = findRepeat(before) ?? findDate(before, today);
    const counts =
      before.length > 0 && (day ? day.name !== 'due' : isAnnounced || /m\.?$/i.test(phrase));
    return counts ? { name: 'at', value: formatHours(hours), length } : undefined;
  }
  return undefined;
}

function findRepeat(words: string[]): Ending | undefined {
  const start = words.findLastIndex((word) => word.toLowerCase() === 'every');
  const value = words.slice(start).join(' ');
  const isRepeat = start > 0 && parseRepeat(value) !== undefined;
  return isRepeat ? { name: 'repeat', value, length: words.length - start } : undefined;
}

function findDate(words: string[], today: Day): Ending | undefined {
  for (let length = Math.min(MOST_WORDS_IN_DATE, words.length - 1); length > 0; length--) {
    const phrase = words.slice(-length).join(' ');
    const value = MORE_OFTEN_WORDS.test(phrase) ? undefined : parseWhen(phrase, today);
    if (!value || value < today) continue;
    const deadline = / (due by|due|by)$/i.exec(words.slice(0, -length).join(' '))?.[1];
    return deadline
      ? { name: 'due', value, length: length + deadline.split(' ').length }
      : { name: 'scheduled', value, length };
  }
  return undefined;
}
