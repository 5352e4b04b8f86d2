// This file has the page's keys, and keeps the focus with the task that they moved.
import { selectAll } from '../kit/place';
import type { Card } from './model';
import { nameLane } from './moves';
import { stepByKey } from './steps';
import type { Mover } from './use-mover';

/** A card or an event takes the focus on this element of its row. */
const STOP = '.face';

const BOARD_KEYS = /^(?:[ xX]|Enter|Escape|Arrow.+|Page.+)$/;

const hasModifier = (event: KeyboardEvent): boolean =>
  event.ctrlKey || event.metaKey || event.altKey;

const isUndo = ({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): boolean =>
  key.toLowerCase() === 'z' && (ctrlKey || metaKey) && !shiftKey && !altKey;

/** VS Code's own key bindings would otherwise see the key too. */
export function consume(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * Keeps a key that comes while a move is being written, and presses it again on the task where that
 * has arrived. If it has not, the focus may be on another task, which the key was never meant for.
 */
export function typeAhead(event: KeyboardEvent, mover: Mover): void {
  const isOnBoard = (event.target as Element).closest('.board') && !hasModifier(event);
  if (!mover.move?.isWriting || !(isUndo(event) || (isOnBoard && BOARD_KEYS.test(event.key))))
    return;
  consume(event);
  mover.inTurn((isAfterMiss) => {
    const target = document.activeElement as HTMLElement;
    const isLeft = !isAfterMiss && target.dispatchEvent(new KeyboardEvent('keydown', event));
    // A browser clicks a button only for a real key.
    if (isLeft && event.key === 'Enter') target.click();
  });
}

/** Handles a key on a card. Enter is left to its button, which opens the task, unless the card is in hand. */
export function pressOnCard(event: KeyboardEvent, card: Card, mover: Mover): void {
  if (hasModifier(event)) return;
  const { key, repeat } = event;
  const { move } = mover;
  const { model, changes } = mover.around;
  if (!move) {
    if (key !== ' ' && key.toLowerCase() !== 'x') return;
    consume(event);
    if (repeat) return;
    if (key === ' ') mover.pickUp(card, 'keyboard');
    else changes.toggle(card);
  } else if (key === ' ' || key === 'Enter') {
    consume(event);
    if (!repeat && move.by === 'keyboard') void mover.drop();
  } else {
    const to = stepByKey(move.card, move.to ?? move.card.spot, event, model);
    if (to) consume(event);
    if (to && move.by === 'keyboard') mover.aim(to);
  }
}

/** Moves the focus to the nearest row of the next lane that has any. The page kit handles up and down. */
export function moveAcross(event: KeyboardEvent): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const from = document.activeElement;
  const lanes = selectAll(document, '[data-lane]').filter((lane) => lane.querySelector(STOP));
  const at = lanes.findIndex((lane) => lane.contains(from));
  const next = step && at >= 0 && !hasModifier(event) && lanes[at + step];
  if (!next || !from) return;
  consume(event);
  const measure = (stop: Element): number =>
    Math.abs(stop.getBoundingClientRect().top - from.getBoundingClientRect().top);
  selectAll(next, STOP)
    .sort((a, b) => measure(a) - measure(b))[0]
    ?.focus();
}

/** Handles the keys that work wherever the focus is. */
export function pressOnPage(event: KeyboardEvent, mover: Mover): void {
  const { key, repeat, target } = event;
  if (key === 'Escape' && mover.move) {
    consume(event);
    mover.cancel();
  } else if (isUndo(event)) {
    consume(event);
    if (mover.move) mover.cancel();
    else if (!repeat) void mover.undo();
  } else if (key.startsWith('Arrow') && !hasModifier(event) && target === document.body) {
    // A page that has just opened has the focus on no row, and an arrow leads to the first.
    consume(event);
    selectAll(document, STOP)[0]?.focus();
  }
}

/** Shows where a card is being taken by the keyboard, and gives it the focus once it has arrived. */
export function follow(mover: Mover): void {
  const { move, followed } = mover;
  if (move?.by === 'keyboard')
    document.querySelector('.ghost')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  if (move || !followed) return;
  mover.followed = undefined;
  const row = `[data-lane="${nameLane(followed.spot)}"] [data-key="${CSS.escape(followed.id)}"]`;
  // A page that does not have the focus must not take it from the note that is being typed in.
  if (document.hasFocus()) selectAll(document, `${row} ${STOP}`)[0]?.focus();
}
