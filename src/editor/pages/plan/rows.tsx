// These are the rows of both views: tasks and events.
import { createContext, type CSSProperties, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { joinParts } from '../../../core/words';
import { Host } from '../kit/mount';
import { beginDrag } from './drag';
import { pressOnCard } from './keys';
import type { Card, PlanEvent } from './model';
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
  const isInHand = mover.move && toKey(mover.move.card) === toKey(card);
  const facts = [hours, deadline, estimate, notes].filter(Boolean);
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
        name="face"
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
            {deadline && <span class={isLate ? 'late' : undefined}>{deadline}</span>}
            {estimate && <span>{estimate}</span>}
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
    // The page kit takes the focus from row to row by this name.
    name: 'face',
    tabIndex: isFirst ? 0 : -1,
    title: `${title}\n${hours}`,
    'aria-label': `${title}, ${hours}`,
    'aria-roledescription': 'event',
    children: [
      <span class="name" dir="auto">
        {title}
      </span>,
      span && (
        <span class="facts">
          <span>{hours}</span>
        </span>
      ),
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
