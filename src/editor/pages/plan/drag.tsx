// This file follows a pointer that drags a card, and tells the mover which spot it is over.
import { clamp } from './layout';
import type { Card, Spot } from './model';
import { nameLane } from './moves';
import { endAt, listPiles, startAt } from './steps';
import type { Mover } from './use-mover';

/** A pointer that moves less than this has only clicked. */
const SLACK_PX = 4;
const EDGE_PX = 36;
const LONGEST_FRAME_MS = 50;
const FASTEST_PX_PER_MS = 0.7;

interface Point {
  x: number;
  y: number;
}

/** Follows a press on a card until it ends. With `isStretch`, the press was on the end of its block. */
export function beginDrag(press: PointerEvent, card: Card, mover: Mover, isStretch: boolean): void {
  if (press.button !== 0 || !press.isPrimary) return;
  // A press ends a move by the keyboard.
  mover.inTurn(() => mover.cancel());
  const listening = new AbortController();
  const { signal } = listening;
  const origin: Point = { x: press.clientX, y: press.clientY };
  const { spot } = card;
  // A block keeps its place under the pointer, wherever it was taken hold of.
  const grip =
    spot.kind === 'hours' ? findInstant(origin, mover) - spot.span[isStretch ? 'end' : 'start'] : 0;
  let point = origin;
  let isDragging = false;

  function aim(): void {
    if (mover.move?.card !== card) return;
    const { model } = mover.around;
    const lane = findLane(point);
    const isTimed = isStretch || lane?.startsWith('hours');
    const place = isStretch ? endAt : startAt;
    const to: Spot | undefined =
      model.view === 'day' && isTimed
        ? place(card, findInstant(point, mover) - grip, model.days[0])
        : listPiles(model).find((each) => nameLane(each) === lane);
    mover.aim(to);
  }

  function scrollOn(since: number): void {
    requestAnimationFrame((now) => {
      if (signal.aborted || !mover.move) return;
      scrollAtEdge(point, clamp(now - since, 0, LONGEST_FRAME_MS));
      scrollOn(now);
    });
  }

  function follow({ clientX: x, clientY: y, pointerId }: PointerEvent): void {
    if (pointerId !== press.pointerId) return;
    point = { x, y };
    if (!isDragging) {
      if (Math.hypot(x - origin.x, y - origin.y) < SLACK_PX) return;
      isDragging = true;
      // The capture also keeps the release from counting as a click on the card.
      document.body.setPointerCapture(pointerId);
      mover.inTurn(() => {
        mover.pickUp(card, 'pointer');
        aim();
        scrollOn(performance.now());
      });
    }
    document.body.style.setProperty('--pointer-x', `${x}px`);
    document.body.style.setProperty('--pointer-y', `${y}px`);
    aim();
  }

  function end({ type, pointerId }: PointerEvent): void {
    if (pointerId !== press.pointerId) return;
    listening.abort();
    mover.inTurn(() => (type === 'pointerup' && isDragging ? void mover.drop() : mover.cancel()));
  }

  addEventListener('pointermove', follow, { signal });
  addEventListener('pointerup', end, { signal });
  addEventListener('pointercancel', end, { signal });
  // Scrolling changes what is under a pointer that stands still.
  addEventListener('scroll', () => aim(), { signal, capture: true });
}

const findLane = ({ x, y }: Point): string | undefined =>
  document.elementFromPoint(x, y)?.closest<HTMLElement>('[data-lane]')?.dataset.lane;

function findInstant({ y }: Point, { around }: Mover): number {
  const box = document.querySelector('.hours')?.getBoundingClientRect();
  const [{ span }] = around.model.days;
  return box ? span.start + ((y - box.top) / box.height) * (span.end - span.start) : 0;
}

/** Scrolls whatever the pointer is at the top or bottom edge of, and faster the nearer it is. */
function scrollAtEdge(point: Point, ms: number): void {
  // A pointer that has gone past an edge still scrolls, unless it has reached a list to drop on.
  const isOverList = document.elementFromPoint(point.x, point.y)?.closest('.lane, .timeline');
  for (const element of Array.from(document.querySelectorAll('.scrolls'))) {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    const isPast = point.y < top || point.y > bottom;
    if (point.x < left || point.x > right || (isPast && isOverList)) continue;
    const nearness = (distance: number): number => clamp(1 - distance / EDGE_PX, 0, 1);
    const pull = nearness(bottom - point.y) - nearness(point.y - top);
    element.scrollTop += Math.round(pull * FASTEST_PX_PER_MS * ms);
  }
}
