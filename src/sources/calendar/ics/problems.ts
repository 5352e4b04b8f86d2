// This file words what is wrong with a calendar. A message never quotes a line, which a stranger wrote.
import { dropRepeatedProblems, type Problem } from '../../../core/answers';
import type { Day } from '../../../core/day';
import { MOST_EVENTS } from '../../../core/events';
import type { Refusal } from '../../../core/refusal';
import { count, shorten } from '../../../core/words';
import type { BrokenLine } from './components';
import { toPlainLine, toTitle } from './title';

interface Named {
  line: number;
  summary: string | undefined;
}

const MOST_PROBLEMS = 10;
const LONGEST_NAME = 60;

const nameEvent = ({ line, summary }: Named): string =>
  `“${shorten(toTitle(summary), LONGEST_NAME)}” at line ${line}`;

const nameZone = (name: string): string => `“${shorten(toPlainLine(name), LONGEST_NAME)}”`;

export const describeNoStart = (event: Named): Problem => ({
  code: 'malformed',
  message: `The event ${nameEvent(event)} is left out: it has no start that can be read.`,
});

export const describeBrokenLine = ({ line, name }: BrokenLine, event?: Named): Problem => ({
  code: 'malformed',
  message: event
    ? `The event ${nameEvent(event)} may be wrong: ${name ? `its ${name.toUpperCase()} at ` : ''}line ${line} cannot be read.`
    : `Line ${line} of the calendar cannot be read, or begins something that never ends.`,
});

export const describeBusyTimes = (line: number): Problem => ({
  code: 'incomplete',
  message: `The busy times at line ${line} are left out: they are a VFREEBUSY, and only events are read.`,
});

export const describeUnknownZone = (event: Named, zone: string): Problem => ({
  code: 'incomplete',
  message: `The event ${nameEvent(event)} is left out: its time zone, ${nameZone(zone)}, is unknown.`,
});

export const describeDoubtfulZone = (event: Named, zone: string): Problem => ({
  code: 'incomplete',
  message: `The event ${nameEvent(event)} may be wrong: an exception to it is in the unknown time zone ${nameZone(zone)}.`,
});

export const describeGivingUp = (event: Named, { code, message }: Refusal): Problem => ({
  code,
  message: `The event ${nameEvent(event)} may be missing: ${message}.`,
});

export function describeCut([first = '', ...others]: Day[]): Problem {
  const days =
    others.length > 0 ? `${first} and ${count(others.length, 'later day')} have` : `${first} has`;
  return {
    code: 'too-large',
    message: `${days} more than ${MOST_EVENTS} events, so the list is cut at that many.`,
  };
}

/** Says each thing once, and keeps a calendar that is broken all over from filling the answer. */
export function limitProblems(problems: Problem[]): Problem[] {
  const distinct = dropRepeatedProblems(problems);
  if (distinct.length <= MOST_PROBLEMS) return distinct;
  const message = `The calendar has ${count(distinct.length - MOST_PROBLEMS, 'more problem')}.`;
  return [...distinct.slice(0, MOST_PROBLEMS), { code: 'incomplete', message }];
}
