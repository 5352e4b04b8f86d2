import { dropRepeatedProblems, isWhole, type NamedSource } from '../../../core/answers';
import { findSystemZone, MINUTE_MS, type Clock } from '../../../core/clock';
import { REASONS } from '../../../core/lists';
import type { Task } from '../../../core/task';
import { listFreshness, titleSource, hasEveryTask } from '../../../sources/words';
import { hasTasks } from '../../../sources';
import type { PlanSelection } from '../../engine/plan';
import type { Session } from '../../window/session';
import { linkProblem } from '../kit/links';
import { MOST_ROWS } from '../kit/protocol';
import { toCard, toEvents } from './cards';
import type { Pile, PlanDay, PlanModel, PlanQuery, Spot } from './model';
import { explainTie, isSameSpot } from './moves';
import { spotInWords } from './words';

type Host = Pick<Session, 'engine'>;

export async function loadPlan(
  { engine }: Host,
  { view = 'day', day }: PlanQuery = {},
): Promise<PlanModel> {
  const { clock, sources, pending, days, aside } = await engine.plan(day, view);
  const unread = pending.map((source) => `${titleSource(source)}: still reading`);
  const { timeZone = findSystemZone() } = clock.timekeeping;
  const common = {
    day: day ?? clock.day,
    today: clock.day,
    now: clock.now,
    timekeeping: { ...clock.timekeeping, timeZone },
    freshness: [...listFreshness(sources, clock), ...unread].join(' · '),
    problems: dropRepeatedProblems(sources.flatMap(({ problems }) => problems)).map(linkProblem),
    isWhole: hasEveryTask(sources, pending),
  };
  const isCalendar = (source: NamedSource): boolean => !hasTasks(source);
  const lacksEvents = !isWhole(sources.filter(isCalendar), pending.filter(isCalendar));
  const shown = days.map((each) => toDay(each, aside ? 'day' : 'untimed', clock, lacksEvents));
  if (!aside) return { ...common, view: 'day', days: shown as [PlanDay] };
  return {
    ...common,
    view: 'week',
    days: shown as [PlanDay, ...PlanDay[]],
    overdue: toPile(aside.overdue, { kind: 'overdue' }, clock),
    anytime: toPile(aside.anytime, { kind: 'anytime' }, clock, aside.anytimeTotal),
  };
}

function toPile(tasks: Task[], list: Spot, clock: Clock, total = tasks.length): Pile {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const cards = tasks
    .slice(0, MOST_ROWS)
    .map((task) => toCard(task, list, clock, byId.get(task.parentId ?? '')));
  return { cards, more: total - cards.length };
}

function toDay(
  selected: PlanSelection['days'][number],
  kind: 'day' | 'untimed',
  clock: Clock,
  lacksEvents: boolean,
): PlanDay {
  const { day, span, work, events, tasks, freeMinutes, plannedMinutes } = selected;
  const workMs = work.reduce((sum, { start, end }) => sum + end - start, 0);
  return {
    ...toPile(tasks, { kind, day }, clock),
    day,
    span,
    work,
    events: toEvents(events, day, clock),
    load: { work: workMs / MINUTE_MS, free: freeMinutes, planned: plannedMinutes, lacksEvents },
  };
}

/**
 * Looks for a task that was moved, in the latest read. If it is not where it was dropped, returns
 * the rest of a sentence about it that says so.
 */
export async function explainMiss(host: Host, task: Task, to: Spot): Promise<string | undefined> {
  const view = to.kind === 'hours' || to.kind === 'untimed' ? 'day' : 'week';
  const { clock, days, aside, leftOut } = await host.engine.plan(
    'day' in to ? to.day : undefined,
    view,
  );
  const tasks = 'day' in to ? days.find(({ day }) => day === to.day)?.tasks : aside?.anytime;
  const found = tasks?.find(({ id }) => id === task.id);
  const list: Spot = to.kind === 'hours' ? { kind: 'untimed', day: to.day } : to;
  if (found && isSameSpot(toCard(found, list, clock).spot, to)) return undefined;
  const where = `${to.kind === 'hours' ? 'at' : 'under'} ${spotInWords(to, clock.timekeeping)}`;
  const tie = to.kind === 'anytime' && explainTie(task, clock.day);
  const elsewhere = leftOut
    ? `It is left out as ${REASONS[leftOut]}.`
    : 'Another list has it, such as the Inbox.';
  const cause = found ? 'Its note gives it another time.' : elsewhere;
  return `was changed, but is not ${where}. ${tie || cause}`;
}
