// This file finds the spot that a key or the pointer takes a card to.
import { MINUTE_MS } from '../../../core/clock';
import { USUAL_BLOCK_MINUTES, type Span } from '../../../core/hours';
import { clamp, findGap, LONGEST_BLOCK_MS, shift, snap, STEP_MS, stretch } from './layout';
import type { Card, PlanDay, PlanModel, Spot } from './model';
import { isSameSpot } from './moves';

const STEPS: Partial<Record<string, number>> = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -4,
  PageDown: 4,
};

export interface Key {
  key: string;
  shiftKey: boolean;
}

/** Gives a card's block. One that has none yet is as long as its estimate. */
function sizeBlock({ spot, task }: Card): Span {
  if (spot.kind === 'hours') return spot.span;
  const minutes = Math.ceil(task.minutes ?? USUAL_BLOCK_MINUTES);
  return { start: 0, end: clamp(minutes * MINUTE_MS, MINUTE_MS, LONGEST_BLOCK_MS) };
}

export const startAt = (card: Card, start: number, { day, span }: PlanDay): Spot => ({
  kind: 'hours',
  day,
  span: shift(sizeBlock(card), start, span),
});

export const endAt = (card: Card, end: number, { day, span }: PlanDay): Spot => ({
  kind: 'hours',
  day,
  span: stretch(sizeBlock(card), end, span),
});

/** Gives the spot that a key leads to from `at`, or nothing if the key moves no card. */
export function stepByKey(card: Card, at: Spot, key: Key, model: PlanModel): Spot | undefined {
  const across = { ArrowLeft: -1, ArrowRight: 1 }[key.key];
  const down = STEPS[key.key];
  if (model.view === 'week') {
    if (across) return stepAlong(listPiles(model), card, at, across);
    // Overdue is above Anytime, and a narrow page puts the days below both.
    const [anytime, overdue, ...columns] = listPiles(model) as [Spot, Spot, ...Spot[]];
    return down ? stepAlong([overdue, anytime, ...columns], card, at, Math.sign(down)) : undefined;
  }
  const [day] = model.days;
  if (across === -1) return { kind: 'untimed', day: day.day };
  if (!across && !down) return undefined;
  if (at.kind !== 'hours')
    return card.spot.kind === 'hours' ? card.spot : findFreeSpot(card, day, model.now);
  if (!down) return at;
  // A time between two steps goes to the next one first.
  const step = (instant: number): number =>
    snap(instant, down > 0 ? Math.floor : Math.ceil) + down * STEP_MS;
  const { span } = at;
  return key.shiftKey
    ? { ...at, span: stretch(span, step(span.end), day.span) }
    : { ...at, span: shift(span, step(span.start), day.span) };
}

/** Lists the spots that are whole lists, in the order in which the left and right keys pass them. */
export function listPiles({ view, days }: PlanModel): Spot[] {
  if (view === 'day') return days.map(({ day }) => ({ kind: 'untimed', day }));
  const columns = days.map(({ day }): Spot => ({ kind: 'day', day }));
  return [{ kind: 'anytime' }, { kind: 'overdue' }, ...columns];
}

function stepAlong(piles: Spot[], card: Card, at: Spot, step: number): Spot {
  // Overdue takes no tasks, so only a card that is from there stops there.
  const spots = piles.filter(({ kind }) => kind !== 'overdue' || card.spot.kind === kind);
  return spots[spots.findIndex((spot) => isSameSpot(spot, at)) + step] ?? at;
}

/** Finds the first gap that a card fits, from now or from the start of the working hours. */
function findFreeSpot(card: Card, day: PlanDay, now: number): Spot {
  const taken = [
    ...day.events.flatMap(({ span, isBusy }) => (span && isBusy ? span : [])),
    ...day.cards.flatMap(({ spot }) => (spot.kind === 'hours' ? spot.span : [])),
  ];
  const from = Math.max(now, day.work.at(-1)?.start ?? day.span.start);
  const gap = findGap(taken, from, sizeBlock(card).end);
  return startAt(card, gap < day.span.end ? gap : from, day);
}
