// The page shows these phrases, and says them to a screen reader.
import { formatTime, type Timekeeping } from '../../../core/clock';
import { weekdayName, type Day } from '../../../core/day';
import type { Span } from '../../../core/hours';
import { dateInWords, minutesInWords } from '../../../core/words';
import type { Load, Spot } from './model';

export const nameDay = (day: Day): string => `${weekdayName(day)} ${dateInWords(day)}`;

export const spanInWords = ({ start, end }: Span, timekeeping: Timekeeping): string =>
  [...new Set([start, end])].map((at) => formatTime(at, timekeeping)).join('–');

export function spotInWords(spot: Spot, timekeeping: Timekeeping): string {
  switch (spot.kind) {
    case 'overdue':
      return 'Overdue';
    case 'anytime':
      return 'Anytime';
    case 'day':
      return nameDay(spot.day);
    case 'untimed':
      return 'No time';
    case 'hours':
      return spanInWords(spot.span, timekeeping);
  }
}

export function loadInWords({ planned, free, lacksEvents }: Load): string {
  const over = planned > free ? `, ${minutesInWords(planned - free)} too much` : '';
  return `${minutesInWords(planned)} planned, ${lacksEvents ? 'perhaps ' : ''}${minutesInWords(free)} free${over}`;
}
