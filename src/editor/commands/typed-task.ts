import type { Day } from '../../core/day';
import { PRIORITIES, type Priority } from '../../core/task';
import { parseWhen } from '../../core/when';
import { parseRepeat } from '../../markdown/fields/repeat-rule';

/** A typed task is what a line such as "Call Sam friday #home !high" asks for. */
export interface TypedTask {
  text: string;
  scheduled?: Day;
  due?: Day;
  repeat?: string;
  priority?: Priority;
}

/** An ending is the last words of a line, with the field that they give. */
interface Ending {
  name: 'due' | 'scheduled' | 'repeat';
  value: string;
  length: number;
}

const MOST_WORDS_IN_DATE = 4;

/** These are days to `parseWhen`, but at the end of a title they are more often words: "Print in 3d". */
const MORE_OFTEN_WORDS =
  /^(?:(?:in )?\d+[dwmy]|(?:\d+|a) (?:day|week|month|year)s?|sun|sat|wed|weekend)$/i;

/** No title ends in one of these, so the words after it belong to the title: "Prepare slides for Friday". */
const NEEDS_MORE_WORDS =
  /^(?:about|after|and|at|before|between|by|due|during|each|every|for|from|into|last|next|not|of|or|other|per|since|than|the|this|through|till|to|until|with|&)$/i;

/** Only a date or a repeat at the end counts, so that "Book the Friday table" stays as it is. */
export function readTypedTask(line: string, today: Day): TypedTask {
  const task: Omit<TypedTask, 'text'> = {};
  const words = line.split(/\s+/).filter((word) => {
    const priority = PRIORITIES.find((each) => `!${each}` === word.toLowerCase());
    if (priority) task.priority = priority;
    return word !== '' && !priority;
  });
  const tags: string[] = [];
  for (;;) {
    while (words.length > 1 && words.at(-1)?.startsWith('#')) tags.unshift(...words.splice(-1));
    const ending = findRepeat(words) ?? findDate(words, today);
    if (!ending || task[ending.name]) break;
    const lastWord = words.at(-ending.length - 1) ?? '';
    if (NEEDS_MORE_WORDS.test(lastWord)) break;
    task[ending.name] = ending.value;
    words.splice(-ending.length - 1, Infinity, lastWord.replace(/(?<=.),$/, ''));
  }
  return { text: [...words, ...tags].join(' '), ...task };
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
