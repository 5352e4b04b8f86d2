import * as vscode from 'vscode';
import { isolate } from '../../core/direction';
import { shorten } from '../../core/words';
import { folded } from '../../disk/paths';
import { withoutIcons } from '../window/escape';
import { pickAsTyped, preferFirst } from './boxes';
import type { Dialogue } from './dialogue';

export interface Offer {
  value: string;
  /** Default: the value. */
  label?: string;
  description?: string | undefined;
  icon?: string;
}

type Item = vscode.QuickPickItem & { value: string };

/**
 * Lets the user take an offer, or their own words. Enter takes what they typed, unless they moved to
 * an offer, or offers are preferred and one fits. The box starts with `present`, to be edited, which
 * hides no offer.
 */
export async function pickOrType(
  dialogue: Dialogue,
  title: string,
  placeholder: string,
  offers: Offer[],
  { prefersOffers = false, present = '' } = {},
): Promise<string | undefined> {
  const itemsFor = (typed: string): Item[] => {
    const words = typed.trim();
    const items = offers
      .filter(
        ({ value, label = value }) => typed === present || folded(label).includes(folded(words)),
      )
      .sort(
        (a, b) =>
          Number(folded(b.value) === folded(words)) - Number(folded(a.value) === folded(words)),
      );
    const isOffered = items.some(({ value, label = value }) =>
      [value, label].some((name) => folded(name) === folded(words)),
    );
    const own = words && !isOffered ? [{ value: words, icon: 'edit' }] : [];
    return (prefersOffers ? [...items, ...own] : [...own, ...items]).map(
      ({ value, label = value, description, icon }: Offer) => ({
        value,
        label: withoutIcons(isolate(label)),
        description: description && withoutIcons(isolate(shorten(description, 200))),
        iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
      }),
    );
  };
  const options = { title, placeholder, suggestion: present };
  return (await pickAsTyped(dialogue, options, (typed) => preferFirst(itemsFor(typed))))?.value;
}
