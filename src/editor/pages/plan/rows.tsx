// These are the rows of both views: tasks, events, and the ghost of the card in hand.
import { createContext, type CSSProperties, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { joinParts } from '../../../core/words';
import { Host } from '../kit/mount';
import { More } from '../kit/parts';
import { beginDrag } from './drag';
import { pressOnCard } from './keys';
import type { Card, Pile, PlanEvent, Spot } from './model';
import { isSameSpot, nameLane } from './moves';
import { toKey } from './use-changes';
import type { Mover } from './use-mover';

export const HINT_ID = 'keys';

/** `current` has the keys of the cards of the latest read, which a hold may be keeping back. */
export const Board = createContext({} as { mover: Mover; current: Set<string> });

export const joinClasses = (...names: (string | false | undefined)[]): string =>
  names.filter(Boolean).join(' ');

/** On the timeline, a row is given its place. Tab stops only at the first row of a lane. */
export interface RowProps {
  isFirst: boolean;
  class?: string;
  style?: CSSProperties;
}

export function TaskRow({ card, isFirst, ...place }: RowProps & { card: Card }): VNode {
  const { run, running } = useContext(Host);
  const { mover, current } = useContext(Board);
  const { task, spot, title, hours, estimate, deadline, isLate, notes, can, opens } = card;
  const { changes } = mover.around;
  const isRunning = running.includes(toKey(card));
  const isGone = !current.has(toKey(card));
  const isTicked = isGone && changes.wasTicked(card);
  const isInHand = mover.move?.card === card;
  const facts = [hours, estimate, deadline, notes].filter(Boolean);
  const label = [title, ...facts, isTicked && 'finished'].filter(Boolean).join(', ');
  return (
    <li
      data-key={task.id}
      class={joinClasses('card', place.class, isTicked && 'ticked', isInHand && 'in-hand')}
      style={place.style}
      onPointerDown={(event) => {
        const target = event.target as Element;
        if (!target.matches('input')) beginDrag(event, card, mover, target.matches('.grip'));
      }}
    >
      <button
        class="face"
        name="card"
        tabIndex={isFirst ? 0 : -1}
        title={mover.move ? undefined : `${title}\n${joinParts(facts)}`.trim()}
        aria-label={label}
        aria-roledescription="movable task"
        aria-describedby={HINT_ID}
        onKeyDown={(event) => pressOnCard(event, card, mover)}
        // Firefox clicks a button when Space comes up, even if its press was handled.
        onKeyUp={(event) => event.key === ' ' && event.preventDefault()}
        onBlur={() => mover.move?.by === 'keyboard' && mover.cancel()}
        onClick={({ detail, target }) => {
          // The rest of the card is for taking hold of it. A key's click has no count.
          if (detail === 0 || (detail === 1 && (target as Element).matches('bdi'))) void run(opens);
        }}
      >
        <span class="name" dir="auto">
          <bdi>{title}</bdi>
        </span>
        {facts.length > 0 && (
          <span class="facts">
            {hours && <span class="timed">{hours}</span>}
            {estimate && <span>{estimate}</span>}
            {deadline && <span class={isLate ? 'late' : undefined}>{deadline}</span>}
            {notes && <span>{notes}</span>}
          </span>
        )}
      </button>
      {can.status && (
        <input
          type="checkbox"
          name="tick"
          tabIndex={-1}
          aria-label={title}
          // While its change is under way, a box is left as the user set it.
          checked={isRunning ? undefined : isTicked}
          onClick={(event) => {
            if (event.detail > 1 || isRunning) event.preventDefault();
            else changes.toggle(card);
          }}
        />
      )}
      {spot.kind === 'hours' && can.time && <span class="grip" />}
    </li>
  );
}

export function EventRow({ event, isFirst, ...place }: RowProps & { event: PlanEvent }): VNode {
  const { run } = useContext(Host);
  const { key, title, hours, span, isBusy, opens } = event;
  const face = {
    class: 'face',
    tabIndex: isFirst ? 0 : -1,
    title: `${title}\n${hours}`,
    'aria-label': `${title}, ${hours}`,
    'aria-roledescription': 'event',
    children: [
      <span class="name" dir="auto">
        {title}
      </span>,
      span && <span class="facts">{hours}</span>,
    ],
  };
  return (
    <li
      data-key={key}
      class={joinClasses('event', place.class, !span && 'all-day', span && !isBusy && 'free')}
      style={place.style}
    >
      {opens ? (
        <button {...face} onClick={() => void run(opens)} />
      ) : (
        <span {...face} role="group" />
      )}
    </li>
  );
}

/** Gives the attributes of a lane that is a list, which is marked while a card is over it. */
export function useLane(spot: Spot, name: string): { class: string; 'data-lane': string } {
  const { move } = useContext(Board).mover;
  const isOver = move?.to && isSameSpot(move.to, spot) && !isSameSpot(move.card.spot, spot);
  const mark = isOver && (move.refusal ? 'refusing' : 'taking');
  return { class: joinClasses('lane', name, mark), 'data-lane': nameLane(spot) };
}

type CardsProps = Pile & { spot: Spot; whenEmpty?: string };

export function Cards({ cards, more, spot, whenEmpty }: CardsProps): VNode {
  const { move } = useContext(Board).mover;
  const isComing = move?.to && isSameSpot(move.to, spot) && !isSameSpot(move.card.spot, spot);
  return (
    <ul class="cards" aria-label="Tasks">
      {isComing && (
        <li class={joinClasses('card ghost', move.refusal && 'refused')} aria-hidden>
          <span class="body">
            <span class="name" dir="auto">
              {move.card.title}
            </span>
          </span>
        </li>
      )}
      {cards.map((card, index) => (
        <TaskRow key={card.task.id} card={card} isFirst={index === 0} />
      ))}
      <More amount={more} />
      {whenEmpty && cards.length + more === 0 && !isComing && <li class="quiet">{whenEmpty}</li>}
    </ul>
  );
}
