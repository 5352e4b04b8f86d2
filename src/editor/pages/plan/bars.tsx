// These are the bars above and below both views.
import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { addDays, MONTH_NAMES, weekdayName, type Day } from '../../../core/day';
import { capitalized, dateInWords } from '../../../core/words';
import { Host } from '../kit/mount';
import type { PlanModel, PlanQuery } from './model';
import { isSameSpot } from './moves';
import { HINT_ID, joinClasses } from './rows';
import { quote } from './use-changes';
import type { Move, Mover } from './use-mover';
import { spotInWords } from './words';

const VIEWS = ['day', 'week'] as const;

const Chevron = ({ path }: { path: string }): VNode => (
  <svg viewBox="0 0 16 16" aria-hidden>
    <path d={path} />
  </svg>
);

function nameDays({ view, days, day }: PlanModel): [string, string] {
  const [first, last] = [days[0].day, days.at(-1)?.day ?? day];
  const year = last.slice(0, 4);
  if (view === 'week') return [`${dateInWords(first)} – ${dateInWords(last)}`, year];
  const month = MONTH_NAMES[Number(day.slice(5, 7)) - 1] ?? '';
  return [`${weekdayName(day)} ${Number(day.slice(8))} ${month}`, year];
}

export function TopBar({ model }: { model: PlanModel }): VNode {
  const { ask, place } = useContext(Host);
  const { view, today } = model;
  const show = (day: Day, its = view): void =>
    ask({ view: its, day: day === today ? undefined : day } satisfies PlanQuery);
  // A second click may come before the first has been answered, so steps count from what was asked for.
  const findAsked = (): Day => (place.query as PlanQuery | undefined)?.day ?? today;
  const step = (count: number): void => show(addDays(findAsked(), count * model.days.length));
  const [title, year] = nameDays(model);
  return (
    <header class="top-bar">
      <h1 aria-live="polite" aria-atomic>
        {title} <span class="quiet">{year}</span>
      </h1>
      <p class="freshness quiet">{model.freshness}</p>
      <nav aria-label="Days">
        <button
          name="previous"
          aria-label={`Previous ${view}`}
          title={`Previous ${view}`}
          onClick={() => step(-1)}
        >
          <Chevron path="M10 3 5 8l5 5" />
        </button>
        <button name="today" onClick={() => show(today)}>
          Today
        </button>
        <button
          name="next"
          aria-label={`Next ${view}`}
          title={`Next ${view}`}
          onClick={() => step(1)}
        >
          <Chevron path="m6 3 5 5-5 5" />
        </button>
      </nav>
      <div class="views" role="group" aria-label="View">
        {VIEWS.map((each) => (
          <button name={each} aria-pressed={each === view} onClick={() => show(findAsked(), each)}>
            {capitalized(each)}
          </button>
        ))}
      </div>
    </header>
  );
}

type Hint = [keys: string, does: string];

function listHints(view: PlanModel['view'], move: Move | undefined): Hint[] {
  const undo = navigator.userAgent.includes('Mac') ? '⌘Z' : 'Ctrl+Z';
  if (!move)
    return [
      ['Space', 'move'],
      ['Enter', 'open'],
      ['X', 'tick'],
      [undo, 'undo'],
    ];
  if (move.by === 'pointer') return [['Esc', 'cancel']];
  const steps: Hint[] =
    view === 'week'
      ? [['← →', 'day']]
      : [
          ['↑ ↓', 'time'],
          ['Shift+↑ ↓', 'length'],
          ['←', 'no time'],
        ];
  return [...steps, ['Space', 'drop'], ['Esc', 'cancel']];
}

function describeMove({ card, to, refusal, by }: Move, model: PlanModel): string {
  if (!to) return `Moving ${quote(card)}.`;
  const where = spotInWords(to, model.timekeeping);
  if (refusal) return `${where}: ${refusal}`;
  const isPickedUp = by === 'keyboard' && isSameSpot(to, card.spot);
  return isPickedUp ? `Move ${quote(card)} with the arrow keys.` : `${where}: ${quote(card)}`;
}

export function BottomBar({ mover }: { mover: Mover }): VNode {
  const { move, around } = mover;
  const { model, changes } = around;
  const { text, isWarning } = move
    ? { text: describeMove(move, model), isWarning: move.refusal !== undefined }
    : (changes.status ?? {});
  return (
    <footer class="bottom-bar">
      <p class={joinClasses('status', isWarning && 'warning')} role="status">
        {text}
      </p>
      <button name="undo" hidden={!changes.canUndo || !!move} onClick={() => void mover.undo()}>
        Undo last change
      </button>
      <p id={HINT_ID} class="hints quiet">
        {listHints(model.view, move).map(([keys, does]) => (
          <span>
            <kbd>{keys}</kbd> {does}{' '}
          </span>
        ))}
      </p>
    </footer>
  );
}
