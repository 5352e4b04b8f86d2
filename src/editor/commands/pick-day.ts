import type { Day } from '../../core/day';
import { WHEN_EXAMPLES, parseWhen } from '../../core/when';
import { capitalized, dayInFull } from '../../core/words';
import { pickAsTyped, preferFirst, type TypedItem } from './boxes';
import type { Dialogue } from './dialogue';

type DayItem = TypedItem & { value?: string };

const OFFERED = ['Tomorrow', 'Friday', 'Saturday', 'Monday', 'Next week', 'Next month'];

/** Offers the usual days and these other words, and takes any day as it is typed, showing which it would mean. */
export async function pickDay(
  dialogue: Dialogue,
  title: string,
  today: Day,
  words: readonly string[] = [],
): Promise<string | undefined> {
  const offerDay = (phrase: string): DayItem[] => {
    const day = parseWhen(phrase, today);
    return day && day >= today ? [{ label: phrase, description: dayInFull(day), value: day }] : [];
  };
  const itemsFor = (typed: string): DayItem[] => {
    if (offerDay(typed).length > 0) return offerDay(typed);
    const starts = (phrase: string): boolean =>
      phrase.toLowerCase().startsWith(typed.trim().toLowerCase());
    const items = [
      ...OFFERED.filter(starts).flatMap(offerDay),
      ...words.filter(starts).map((value) => ({ label: capitalized(value), value })),
    ];
    const label = parseWhen(typed, today) ? 'That day has passed' : `Try ${WHEN_EXAMPLES}`;
    return items.length > 0 ? items : [{ label, retypes: typed }];
  };
  const options = { title, placeholder: `Such as ${WHEN_EXAMPLES}` };
  return (await pickAsTyped(dialogue, options, (typed) => preferFirst(itemsFor(typed))))?.value;
}
