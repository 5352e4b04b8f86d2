import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { formatTime, MINUTE_MS } from '../../../core/clock';
import type { Span } from '../../../core/hours';
import { minutesInWords } from '../../../core/words';
import { Host } from '../kit/mount';
import { Rows, useLane } from './lanes';
import { arrange, clip, findTop, listHours, type Placed } from './layout';
import { LoadBar } from './load-bar';
import type { Card, PlanDay, PlanEvent, PlanModel, Spot } from './model';
import { nameLane } from './moves';
import { Board, EventRow, joinClasses, TaskRow, type RowProps } from './rows';
import { spanInWords } from './words';

/** The hour's label would collide with that of now, if it were nearer than this. */
const LABEL_ROOM_MS = 12 * MINUTE_MS;
/** A shorter block has room for only one line. */
const TWO_LINES_MS = 40 * MINUTE_MS;

type Item = { span: Span } & ({ card: Card } | { event: PlanEvent });
interface DayProps {
  model: PlanModel;
  day: PlanDay;
  now: number;
}

export function DayView(props: DayProps): VNode {
  const { model, day } = props;
  const spot: Spot = { kind: 'untimed', day: day.day };
  const untimed = day.cards.filter((card) => card.spot.kind !== 'hours');
  const allDay = day.events.filter(({ span }) => !span);
  const isPast = day.day < model.today;
  const whenEmpty = model.isWhole
    ? 'Nothing is waiting for a time.'
    : 'None in what could be read.';
  return (
    <div class="day">
      <section {...useLane(spot, 'aside')} data-key="untimed" aria-label="Tasks with no time">
        {!isPast && <LoadBar load={day.load} />}
        <h2 tabIndex={-1}>
          No time <span class="amount">{untimed.length + day.more}</span>
        </h2>
        <Rows
          cards={untimed}
          more={day.more}
          spot={spot}
          whenEmpty={isPast ? 'This day has passed.' : whenEmpty}
        />
      </section>
      <div class="schedule">
        <section data-lane="all-day" aria-label="All day" class="all-days" hidden={!allDay.length}>
          <span class="quiet">All day</span>
          <ul>
            {allDay.map((event, index) => (
              <EventRow key={event.key} event={event} isFirst={index === 0} />
            ))}
          </ul>
        </section>
        <Timeline key={day.day} {...props} />
      </div>
    </div>
  );
}

/** The styles turn these minutes into lengths, so that they alone say how tall an hour is. */
const toStyle = ({ start, end }: Span, day: Span): Record<string, number> => ({
  '--from': (start - day.start) / MINUTE_MS,
  '--length': (end - start) / MINUTE_MS,
});

const toPlace = (
  { span, left, width }: Omit<Placed<Item>, 'item'>,
  day: Span,
): Omit<RowProps, 'isFirst'> => ({
  class: joinClasses('block', span.end - span.start < TWO_LINES_MS && 'short'),
  style: { ...toStyle(span, day), '--left': left, '--width': width },
});

function Timeline({ model: { timekeeping }, day, now }: DayProps): VNode {
  const { place, keep } = useContext(Host);
  const { move } = useContext(Board).mover;
  const scroller = useRef<HTMLElement>(null);
  const { span, work } = day;
  const isToday = span.start <= now && now < span.end;
  const at = (instant: number): Record<string, number> =>
    toStyle({ start: instant, end: instant }, span);
  const { placed, hours } = useMemo(() => {
    const items = [
      ...day.events.flatMap((event): Item[] => (event.span ? [{ span: event.span, event }] : [])),
      ...day.cards.flatMap((card) => ('span' in card.spot ? { span: card.spot.span, card } : [])),
    ];
    const labelled = listHours(span, timekeeping).map(
      (hour) => [hour, formatTime(hour, timekeeping)] as const,
    );
    return { placed: arrange(items, span), hours: labelled };
  }, [day]);

  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const kept = place.kept?.timeline as { day: string; top: number } | undefined;
    const height = element.firstElementChild?.clientHeight ?? 0;
    const measure = (instant: number): number =>
      ((instant - span.start) / (span.end - span.start)) * height;
    const workTop = measure(findTop(placed, (work.at(-1) ?? span).start));
    // The working hours show from their start, as long as that leaves now well in sight.
    const nowDepth = measure(now) - workTop;
    const showsNow = !isToday || (nowDepth > 0 && nowDepth < element.clientHeight * 0.6);
    const top = showsNow ? workTop : measure(now) - element.clientHeight * 0.4;
    element.scrollTop = kept?.day === day.day ? kept.top : top;
  }, []);

  const to = move?.to?.kind === 'hours' ? move.to.span : undefined;
  const ghost = to && toPlace({ span: clip(to, span), left: 0, width: 1 }, span);
  return (
    <section
      ref={scroller}
      class="timeline scrolls"
      tabIndex={-1}
      data-key="timeline"
      data-lane={nameLane({ kind: 'hours', day: day.day, span })}
      aria-label="Timeline"
      onScroll={({ currentTarget }) =>
        keep('timeline', { day: day.day, top: currentTarget.scrollTop })
      }
    >
      <div class="hours" style={toStyle(span, span)}>
        <div aria-hidden>
          {work.map((part) => (
            <div class="work" style={toStyle(part, span)} />
          ))}
          {hours.map(([hour, label]) => (
            <div class="hour" style={at(hour)}>
              <time hidden={isToday && Math.abs(hour - now) < LABEL_ROOM_MS}>{label}</time>
            </div>
          ))}
        </div>
        <ul>
          {placed.map(({ item, ...where }, index) => {
            const row = { ...toPlace(where, span), isFirst: index === 0 };
            return 'card' in item ? (
              <TaskRow key={item.card.task.id} card={item.card} {...row} />
            ) : (
              <EventRow key={item.event.key} event={item.event} {...row} />
            );
          })}
          {move && ghost && (
            <li
              class={joinClasses('card ghost', ghost.class, move.refusal && 'refused')}
              style={ghost.style}
              aria-hidden
            >
              <span class="body">
                <span class="facts">
                  <span>
                    {spanInWords(to, timekeeping)} ·{' '}
                    {minutesInWords((to.end - to.start) / MINUTE_MS)}
                  </span>
                </span>
                <span class="name" dir="auto">
                  {move.card.title}
                </span>
              </span>
            </li>
          )}
        </ul>
        {isToday && (
          <div
            class="now"
            style={at(now)}
            role="img"
            aria-label={`Now, ${formatTime(now, timekeeping)}`}
          >
            <time>{formatTime(now, timekeeping)}</time>
          </div>
        )}
      </div>
    </section>
  );
}
