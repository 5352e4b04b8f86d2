import { addDays, addUnits, isDay, weekdayName, type Day } from '../../core/day';
import { refuseWrite } from '../../core/failures';
import type { Hours } from '../../core/hours';
import { Refusal } from '../../core/refusal';
import type { Priority, Status } from '../../core/task';
import { splitFirstLine } from '../text/cursor';
import { notADate, readFacts } from '../fields/facts';
import { removeFields, setField } from '../fields/fields';
import { STEP_RULE, WEEKDAY_RULE } from '../fields/repeat-rule';
import type { TimeMark } from '../fields/time-marks';
import { readClockTimes } from '../dates/clock-times';
import { spellHours } from '../dates/spell-times';
import type { TaskStyle } from './style';

const KEYWORDS: Record<string, Status> = {
  TODO: 'open',
  LATER: 'open',
  WAIT: 'open',
  WAITING: 'open',
  DOING: 'in-progress',
  NOW: 'in-progress',
  STARTED: 'in-progress',
  'IN-PROGRESS': 'in-progress',
  DONE: 'done',
  CANCELED: 'cancelled',
  CANCELLED: 'cancelled',
};
const WRITTEN = { done: 'DONE', cancelled: 'CANCELED' };
const PRIORITIES: Record<string, Priority> = { A: 'high', B: 'medium', C: 'low' };
const LETTERS = { highest: 'A', high: 'A', medium: 'B', low: 'C', lowest: 'C' };
const LABELS = { scheduled: 'SCHEDULED', due: 'DEADLINE' };

const KEYWORD = new RegExp(`^(${Object.keys(KEYWORDS).join('|')})[^\\S\\r\\n]`);
const PRIORITY = /\s\[#([ABC])\]/;
/** This captures the label, the date, and what follows the weekday: a time, a repeater or both. */
const STAMP = /\b(SCHEDULED|DEADLINE): <([^\s<>]{1,20})(?: [^\s\d<>+.]{1,12})?([^<>\r\n]{0,40})>/g;
const RUNNING_CLOCK =
  /CLOCK: \[(\d{4}-\d\d-\d\d) [^\s\]]+ (\d\d:\d\d(?::\d\d)?)\](?=[ \t]*(?:[\r\n]|$))/g;
const LONGEST_RUN_DAYS = 30;
const LONGEST_STEP = 999;
const REPEATER = /(\.\+|\+\+|\+)(\d+)([a-z])/;

/** Logseq's style is `- TODO [#A] Text`, with `SCHEDULED:` and `DEADLINE:` on the lines below. */
export const logseq: TaskStyle = {
  read(block, syntax) {
    const keyword = syntax.isLogseq ? KEYWORD.exec(block)?.[1] : undefined;
    if (!keyword) return undefined;
    const [line, below] = splitFirstLine(block);
    const text = line.slice(keyword.length).replace(PRIORITY, '').trimStart();
    const facts = readFacts(text, KEYWORDS[keyword] ?? 'open');
    facts.priority = PRIORITIES[PRIORITY.exec(line)?.[1] ?? ''] ?? facts.priority;
    for (const [, label, day = '', extra = ''] of below.matchAll(STAMP)) {
      if (isDay(day)) facts[label === LABELS.due ? 'due' : 'scheduled'] = day;
      else facts.flaw = notADate(day);
      facts.recurrence ??= REPEATER.exec(extra)?.[0];
    }
    return facts;
  },

  create: (text, { openKeyword }) => `${openKeyword} ${text.replace(/^(?:TODO|LATER) /, '')}`,

  setStatus(block, status, { today, syntax, localTime }) {
    const [line, below] = splitFirstLine(localTime ? withClockStopped(block, localTime) : block);
    const repeats =
      status === 'done' && [...below.matchAll(STAMP)].some(([whole]) => REPEATER.test(whole));
    const keyword = (old: string): string => {
      if (!repeats) return status === 'open' ? syntax.openKeyword : WRITTEN[status];
      // A repeater stays open, in whichever of Logseq's two workflows it was written.
      return old === 'NOW' || old === 'LATER' ? 'LATER' : 'TODO';
    };
    return line.replace(/^\S+/, keyword) + (repeats ? repeatStamps(below, today) : below);
  },

  setStarted: (block, isStarted) =>
    block.replace(/^\S+/, (old) => {
      const [open, started] =
        old === 'NOW' || old === 'LATER' ? ['LATER', 'NOW'] : ['TODO', 'DOING'];
      return isStarted ? started : open;
    }),

  stopForgottenClock: (block, { today, localTime }) =>
    localTime && hasForgottenClock(block, today) ? withClockStopped(block, localTime) : block,

  isOnHold: (block) => block.startsWith('WAIT'),

  putOnHold: (block) => (block.startsWith('WAIT') ? block : block.replace(/^\S+/, 'WAITING')),

  reword(block, change) {
    const [line, below] = splitFirstLine(block);
    const lead = /^\S+\s+(?:\[#[ABC]\]\s+)?/.exec(line)?.[0] ?? '';
    const text = change(line.slice(lead.length));
    // A priority that stood among the words goes back to its usual place.
    const lost = !PRIORITY.test(lead + text) && PRIORITY.exec(line)?.[0];
    return (lost ? `${lead.trimEnd()}${lost} ` : lead) + text + below;
  },

  setDate(block, name, day, { syntax, newLine }) {
    const [line, below] = splitFirstLine(block);
    if (!day)
      return (
        removeFields(line, name) + (name === 'start' ? below : withoutStamp(below, LABELS[name]))
      );
    if (name === 'start' || readFacts(line, 'open')[name]) {
      return setField(line, name, day, syntax) + below;
    }
    if (!below.includes(`${LABELS[name]}: <`))
      return line + newLine + stamp(LABELS[name], day, '') + below;
    const restamped = below.replace(STAMP, (whole, label: string, _day, extra: string) =>
      label === LABELS[name] ? stamp(label, day, extra) : whole,
    );
    return line + restamped;
  },

  setPriority(block, priority) {
    const [line, below] = splitFirstLine(block);
    const plain = removeFields(line.replace(PRIORITY, ''), 'priority');
    return (priority ? plain.replace(/^\S+/, `$& [#${LETTERS[priority]}]`) : plain) + below;
  },

  addRepeat(block, { rule, isWhenDone }) {
    const step = STEP_RULE.exec(rule) ?? WEEKDAY_RULE.exec(rule);
    if (!step)
      throw refuseWrite(
        'unsupported',
        `Logseq cannot repeat "${rule}", only in steps such as "every 2 weeks".`,
      );
    const [, count = '1', unit = 'week'] = step;
    const repeater = ` ${isWhenDone ? '.+' : '++'}${count}${unit.charAt(0)}`;
    const [line, below] = splitFirstLine(block);
    return (
      line +
      below.replace(STAMP, (_, label: string, day: Day, time: string) =>
        stamp(label, day, time + repeater),
      )
    );
  },
};

export const withoutKeyword = (line: string): string =>
  KEYWORD.test(line) ? line.replace(PRIORITY, '').replace(KEYWORD, '') : line;

/** Lists the times of a block's `SCHEDULED:` and `DEADLINE:` stamps. */
export const listStampTimes = (block: string): Pick<TimeMark, 'of' | 'day' | 'times'>[] =>
  [...splitFirstLine(block)[1].matchAll(STAMP)].map(([, label, day, extra = '']) => ({
    of: label === LABELS.due ? 'due' : 'scheduled',
    day,
    times: readClockTimes(extra.trimStart(), 0),
  }));

/** Sets or clears the time in a stamp, where it comes before any repeater. */
export function withStampTime(
  block: string,
  name: keyof typeof LABELS,
  hours: Hours | undefined,
): string {
  const [line, below] = splitFirstLine(block);
  const restamped = below.replace(STAMP, (whole, label: string, _day, extra: string) => {
    if (label !== LABELS[name]) return whole;
    const written = extra.trimStart();
    const old = written.slice(0, readClockTimes(written, 0)?.end ?? 0);
    const time = hours ? ` ${spellHours(hours, old)}` : '';
    return `${whole.slice(0, -extra.length - 1)}${time}${old ? written.slice(old.length) : extra}>`;
  });
  return line + restamped;
}

/** Lists the dates that a repeater may have had, if finishing it today gave it the date that it has now. */
export function daysRepeatedFrom(repeater: string, day: Day, today: Day, mostDays: number): Day[] {
  const [, kind, count, unit = ''] = REPEATER.exec(repeater) ?? [];
  if (Number(count) > LONGEST_STEP) return [];
  const stepBack = addUnits(day, -Number(count), unit);
  const before = (days: number): Day[] =>
    Array.from({ length: days }, (_, index) => addDays(day, -1 - index));
  // A step of a month may have been cut short at the month's end, so the old date can be up to
  // three days later.
  if (kind === '+')
    return [0, 1, 2, 3]
      .map((days) => addDays(stepBack, days))
      .filter((each) => addUnits(each, Number(count), unit) === day);
  const isJustRepeated = kind === '.+' ? addUnits(today, Number(count), unit) === day : day > today;
  return isJustRepeated ? before(mostDays) : [];
}

/** A clock that has run for a month shows a task that was left in progress, and is not being worked on. */
export function hasForgottenClock(block: string, today: Day): boolean {
  const starts = [...block.matchAll(RUNNING_CLOCK)].map(([, day = '']) => day);
  return starts.length > 0 && starts.every((day) => day < addDays(today, -LONGEST_RUN_DAYS));
}

/** Stops the clock that Logseq starts when a task goes into progress, and that would otherwise run for ever. */
function withClockStopped(block: string, localTime: string): string {
  return block.replace(RUNNING_CLOCK, (whole, day: string, time: string) => {
    const seconds = Math.max(0, Date.parse(`${localTime}Z`) - Date.parse(`${day}T${time}Z`)) / 1000;
    if (Number.isNaN(seconds)) return whole;
    const span = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
      String(Math.floor(part)).padStart(2, '0'),
    );
    const today = localTime.slice(0, 10);
    return `${whole}--[${today} ${weekdayName(today).slice(0, 3)} ${localTime.slice(11)}] =>  ${span.join(':')}`;
  });
}

const stamp = (label: string, day: Day, extra: string): string =>
  `${label}: <${day} ${weekdayName(day).slice(0, 3)}${extra}>`;

/** Removes a date stamp, and its line too if that holds nothing else. */
function withoutStamp(below: string, unwanted: string): string {
  return below.replace(/(?:\r\n?|\n)[^\r\n]*/g, (line) => {
    const rest = line.replace(STAMP, (whole, label: string) => (label === unwanted ? '' : whole));
    return rest === line ? line : rest.trimEnd();
  });
}

function repeatStamps(below: string, today: Day): string {
  return below.replace(STAMP, (whole, label: string, day: string, extra: string) => {
    const [repeater, kind, count, unit = ''] = REPEATER.exec(extra) ?? [];
    if (!repeater) return whole;
    const step = Number(count);
    if (!isDay(day) || step < 1 || step > LONGEST_STEP || !'dwmy'.includes(unit)) {
      throw new Refusal(
        'unsupported',
        `Freshlist cannot repeat "${whole}", so nothing was written.`,
      );
    }
    let next = addUnits(kind === '.+' ? today : day, step, unit);
    for (let steps = 2; kind === '++' && next <= today; steps++) {
      next = addUnits(day, step * steps, unit);
    }
    return stamp(label, next, extra);
  });
}
