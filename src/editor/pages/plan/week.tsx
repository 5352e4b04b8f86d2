import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { weekdayName, type Day } from '../../../core/day';
import { Host } from '../kit/mount';
import { Rows, useLane } from './lanes';
import { LoadBar } from './load-bar';
import type { Pile, PlanDay, PlanModel, PlanQuery, Spot } from './model';
import { joinClasses } from './rows';
import { nameDay } from './words';

export function WeekView({ model }: { model: PlanModel & { view: 'week' } }): VNode {
  const { overdue, anytime, days, today, isWhole } = model;
  const whenEmpty = (text: string): string => (isWhole ? text : 'None in what could be read.');
  return (
    <div class="week scrolls" tabIndex={-1}>
      <div class="aside">
        <Aside kind="overdue" title="Overdue" pile={overdue} whenEmpty={whenEmpty('Nothing.')} />
        <Aside kind="anytime" title="Anytime" pile={anytime} whenEmpty={whenEmpty('Nothing.')} />
      </div>
      {days.map((day) => (
        <Column key={day.day} day={day} today={today} />
      ))}
    </div>
  );
}

interface AsideProps {
  kind: 'overdue' | 'anytime';
  title: string;
  pile: Pile;
  whenEmpty: string;
}

const Aside = ({ kind, title, pile, whenEmpty }: AsideProps): VNode => (
  <section {...useLane({ kind }, kind)} data-key={kind} aria-label={title}>
    <h2 tabIndex={-1}>
      {title} <span class="amount">{pile.cards.length + pile.more}</span>
    </h2>
    <Rows {...pile} spot={{ kind }} whenEmpty={whenEmpty} />
  </section>
);

function Column({
  day: { day, events, cards, more, load },
  today,
}: {
  day: PlanDay;
  today: Day;
}): VNode {
  const { ask } = useContext(Host);
  const spot: Spot = { kind: 'day', day };
  const name = joinClasses('column', day === today && 'today');
  const query: PlanQuery = { view: 'day', day: day === today ? undefined : day };
  return (
    <section {...useLane(spot, name)} data-key={day} aria-label={nameDay(day)}>
      <header>
        <h2 tabIndex={-1}>
          <button
            name="day"
            aria-label={`Show ${nameDay(day)}`}
            aria-current={day === today && 'date'}
            onClick={() => ask(query)}
          >
            {weekdayName(day).slice(0, 3)} <b>{Number(day.slice(8))}</b>
          </button>
        </h2>
        {day >= today && <LoadBar load={load} />}
      </header>
      <Rows cards={cards} more={more} events={events} spot={spot} />
    </section>
  );
}
