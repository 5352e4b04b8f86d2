// This file words tasks and events for the page.
import type { Clock } from '../../../core/clock';
import type { Day } from '../../../core/day';
import { contain, isolate } from '../../../core/direction';
import type { CalendarEvent } from '../../../core/events';
import { findBlock } from '../../../core/hours';
import type { Task } from '../../../core/task';
import { oneLine } from '../../../core/text';
import {
  dayInWords,
  eventHoursInWords,
  joinParts,
  minutesInWords,
  plainEventTitle,
  plainTitle,
  shorten,
} from '../../../core/words';
import { findEstimate } from '../../../markdown/fields/estimates';
import { supports } from '../../../sources';
import { describeHome } from '../../../sources/words';
import { isOverdue } from '../../../core/lateness';
import { timeWithDay } from '../../window/times';
import { open } from '../kit/links';
import type { Card, PlanEvent, Spot } from './model';
import { spanInWords } from './words';

const toTitle = (text: string): string => contain(shorten(oneLine(text), 300));

/** A card has its estimate among its facts, so its title does not repeat that. */
const withoutEstimate = (title: string): string =>
  title.replace(findEstimate(title)?.whole ?? '', '').trim() || title;

/** Makes the card of a task in a list. One that has a block leaves an `untimed` list for the timeline. */
export function toCard(task: Task, list: Spot, clock: Clock, parent?: Task): Card {
  const day = 'day' in list ? list.day : undefined;
  const found = findBlock(task, clock.timekeeping);
  const span = found && found.day === day ? { start: found.start, end: found.end } : undefined;
  const isOpenEnded = !task.endTime && !(task.kind === 'file' && task.minutes);
  const can = (kind: keyof Card['can']): boolean => supports(task, kind);
  const title = toTitle(plainTitle(withoutEstimate(task.title)));
  // A task file is named after its title, and a daily note is known by its day.
  const home = !task.noteDay && describeHome(task, clock.day);
  return {
    task,
    spot: span && list.kind === 'untimed' ? { kind: 'hours', day: list.day, span } : list,
    title,
    hours: span && (isOpenEnded ? task.time : spanInWords(span, clock.timekeeping)),
    start: span?.start,
    estimate: !span && task.minutes ? minutesInWords(task.minutes) : undefined,
    deadline: deadlineInWords(task, day, clock.day),
    isLate: isOverdue(task, clock.day),
    notes: joinParts([
      task.claimedBy && `claimed by ${isolate(shorten(task.claimedBy, 40))}`,
      task.status === 'in-progress' && 'in progress',
      task.unsaved && 'unsaved',
      parent && `of ${isolate(shorten(plainTitle(parent.title), 40))}`,
      task.habit && 'habit',
      task.carriedFrom && 'carried over',
      !span && !task.isTimeDue && timeWithDay(task, clock),
      task.vault && isolate(task.vault),
      home !== title && home && isolate(home),
    ]),
    can: { status: can('status'), postpone: can('postpone'), date: can('date'), time: can('time') },
    opens: open({ task }),
  };
}

function deadlineInWords(task: Task, day: Day | undefined, today: Day): string | undefined {
  const { due, scheduled, time, isTimeDue } = task;
  if (due) {
    const dueTime = isTimeDue && time;
    const parts = ['due', (due !== day || !dueTime) && dayInWords(due, today), dueTime];
    return parts.filter(Boolean).join(' ');
  }
  return scheduled && isOverdue(task, today) ? `from ${dayInWords(scheduled, today)}` : undefined;
}

export function toEvents(events: CalendarEvent[], day: Day, { timekeeping }: Clock): PlanEvent[] {
  const seen = new Map<string, number>();
  return events.map((event) => {
    const { vault, path, line, start } = event;
    const title = toTitle(plainEventTitle(event));
    const name = `${start} ${title}`;
    const twins = seen.get(name) ?? 0;
    seen.set(name, twins + 1);
    const opens = path === undefined ? undefined : open({ vault, path, line });
    const common = {
      key: `${name} ${twins}`,
      title,
      opens,
      hours: eventHoursInWords(event, day, timekeeping),
    };
    if (event.allDay) return { ...common, isBusy: false };
    const span = { start: Date.parse(start), end: Date.parse(event.end) };
    return { ...common, span, isBusy: !event.transparent };
  });
}
