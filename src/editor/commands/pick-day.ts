import type { Day } from '../../core/day';
import { WHEN_EXAMPLES, parseWhen } from '../../core/when';
import { capitalized, dayInFull } from '../../core/words';
import { pickAsTyped, preferFirst, type TypedItem } from './boxes';
import type { Dialogue } from './dialogue';

const OFFERED = ['Tomorrow', 'Friday', 'Saturday', 'Monday', 'Next week', 'Next month'];

/** Offers the usual days and these other words, and takes any day as it is typed, showing which it would mean. */
export async function pickDay(
  dialogue: Dialogue,
  title: string,
  today: Day,
  words: readonly string[] = [],
): Promise<string | undefined> {
  const itemOf = (phrase: string): (TypedItem & { value?: string })[] => {
    const day = parseWhen(phrase, today);
    return day && day >= today ? [{ label: phrase, description: dayInFull(day), value: day }] : [];
  };
  const itemsFor = (typed: string): ReturnType<typeof itemOf> => {
    const starts = (phrase: string): boolean =>
      phrase.toLowerCase().startsWith(typed.trim().toLowerCase());
    const items =
      itemOf(typed).length > 0
        ? itemOf(typed)
        : [
            ...OFFERED.filter(starts).flatMap(itemOf),
            ...words.filter(starts).map((value) => ({ label: capitalized(value), value })),
          ];
    return items.length > 0
      ? items
      : [
          {
            label: parseWhen(typed, today) ? 'That day has passed' : `Try ${WHEN_EXAMPLES}`,
            retypes: typed,
          },
        ];
  };
  const options = { title, placeholder: `Such as ${WHEN_EXAMPLES}` };
  return (await pickAsTyped(dialogue, options, (typed) => preferFirst(itemsFor(typed))))?.value;
}
