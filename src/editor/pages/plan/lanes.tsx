// These are the lanes that are lists, which is all of them but the timeline.
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { More } from '../kit/parts';
import type { Pile, PlanEvent, Spot } from './model';
import { isSameSpot, nameLane } from './moves';
import { Board, EventRow, joinClasses, TaskRow } from './rows';
import type { Move } from './use-mover';

/** More events would push a day's tasks out of sight. The day's own view has them all. */
const MOST_EVENTS_LISTED = 12;

/** Gives the move under way, if it would bring its card to this spot. */
function useArrival(spot: Spot): Move | undefined {
  const { move } = useContext(Board).mover;
  const isComing = move?.to && isSameSpot(move.to, spot) && !isSameSpot(move.card.spot, spot);
  return isComing ? move : undefined;
}

/** Gives the attributes of a lane, which is marked while a card is over it. */
export function useLane(spot: Spot, name: string): { class: string; 'data-lane': string } {
  const move = useArrival(spot);
  const mark = move && (move.refusal ? 'refusing' : 'taking');
  return { class: joinClasses('lane', name, mark), 'data-lane': nameLane(spot) };
}

type RowsProps = Pile & { spot: Spot; events?: PlanEvent[]; whenEmpty?: string };

/** Lists all-day events, then events and tasks by their start, and then the tasks with no time. */
export function Rows({ cards, more, spot, events = [], whenEmpty }: RowsProps): VNode {
  const move = useArrival(spot);
  // A ghost takes room, and would push the lanes about under a pointer.
  const hasGhost = move && (move.by === 'keyboard' || move.isWriting);
  const listed = events.slice(0, MOST_EVENTS_LISTED);
  const rows = [
    ...listed.map((event) => ({ event, start: event.span?.start ?? Number.MIN_SAFE_INTEGER })),
    ...cards.map((card) => ({ card, start: card.start ?? Number.MAX_SAFE_INTEGER })),
  ].sort((a, b) => a.start - b.start);
  const rest = more + events.length - listed.length;
  return (
    <div class="scrolls" tabIndex={-1}>
      <ul class="rows">
        {hasGhost && (
          <li class={joinClasses('card ghost', move.refusal && 'refused')} aria-hidden>
            <span class="body">
              <span class="name" dir="auto">
                {move.card.title}
              </span>
            </span>
          </li>
        )}
        {rows.map((row, index) =>
          'card' in row ? (
            <TaskRow key={row.card.task.id} card={row.card} isFirst={index === 0} />
          ) : (
            <EventRow key={row.event.key} event={row.event} isFirst={index === 0} />
          ),
        )}
        <More amount={rest} />
        {whenEmpty && rows.length + rest === 0 && !hasGhost && <li class="quiet">{whenEmpty}</li>}
      </ul>
    </div>
  );
}
