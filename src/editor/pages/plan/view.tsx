import type { VNode } from 'preact';
import { useContext, useEffect, useLayoutEffect, useMemo } from 'preact/hooks';
import { MINUTE_MS } from '../../../core/clock';
import { Host, mount } from '../kit/mount';
import { Problems } from '../kit/parts';
import { BottomBar, TopBar } from './bars';
import { DayView } from './day';
import { follow, moveAcross, pressOnPage, typeAhead } from './keys';
import type { Card, PlanModel } from './model';
import { Board, joinClasses } from './rows';
import { toKey, useChanges } from './use-changes';
import { useMover } from './use-mover';
import { WeekView } from './week';

const listCards = (model: PlanModel): Card[] =>
  [...model.days, ...(model.view === 'week' ? [model.overdue, model.anytime] : [])].flatMap(
    ({ cards }) => cards,
  );

function Plan({ shown, latest }: Record<'shown' | 'latest', PlanModel>): VNode {
  const { renew } = useContext(Host);
  const mover = useMover(shown, useChanges());
  const current = useMemo(() => new Set(listCards(latest).map(toKey)), [latest]);
  const { move } = mover;

  useLayoutEffect(() => follow(mover));
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('keydown', (event) => typeAhead(event, mover), { signal, capture: true });
    document.addEventListener('keydown', (event) => pressOnPage(event, mover), { signal });
    return () => listening.abort();
  }, []);
  // The line for now and the free time both move on with the engine's clock, so each minute asks again.
  useEffect(() => {
    const timer = setTimeout(renew, MINUTE_MS - (latest.now % MINUTE_MS));
    return () => clearTimeout(timer);
  }, [latest]);

  const isCarried = move?.by === 'pointer' && !move.isWriting;
  return (
    <Board value={{ mover, current }}>
      <div class={joinClasses('plan', isCarried && 'dragging')}>
        <TopBar model={shown} />
        <Problems problems={shown.problems} />
        {/* As an application, the board gets the arrow keys that a screen reader would keep. */}
        <div class="board" role="application" aria-label="Plan" onKeyDown={moveAcross}>
          {shown.view === 'day' ? (
            <DayView model={shown} day={shown.days[0]} now={latest.now} />
          ) : (
            <WeekView model={shown} />
          )}
        </div>
        <BottomBar mover={mover} />
        {isCarried && move.to?.kind !== 'hours' && (
          <div class="carried" dir="auto" aria-hidden>
            {move.card.title}
          </div>
        )}
      </div>
    </Board>
  );
}

mount(Plan, (model) => [listCards(model).map(toKey), model.days.map(({ events }) => events)]);
