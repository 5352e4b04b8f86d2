import * as vscode from 'vscode';
import { shorten } from '../../core/words';
import { folded } from '../../disk/paths';
import { asLabel } from '../window/escape';
import { pickAsTyped, preferFirst } from './boxes';
import type { Dialogue } from './dialogue';

export interface Offer {
  value: string;
  /** Without a label, the value is shown. */
  label?: string;
  description?: string;
  icon?: string;
  /** Two vaults may each have a project of one name. */
  vault?: string | undefined;
}

type Item = vscode.QuickPickItem & Pick<Offer, 'value' | 'vault'>;

/**
 * Lets the user take an offer, or their own words. Enter takes what they typed, unless they moved to
 * an offer, or offers are preferred and one fits. The box starts with `present`, to be edited, which
 * hides no offer.
 */
export function pickOffer(
  { dialogue, title }: { dialogue: Dialogue; title: string },
  placeholder: string,
  offers: Offer[],
  { prefersOffers = false, present = '' } = {},
): Promise<Item | undefined> {
  const itemsFor = (typed: string): Item[] => {
    const words = typed.trim();
    const isTyped = (name: string): boolean => folded(name) === folded(words);
    const items = offers
      .filter(
        ({ value, label = value }) => typed === present || folded(label).includes(folded(words)),
      )
      .sort((a, b) => Number(isTyped(b.value)) - Number(isTyped(a.value)));
    const isOffered = items.some(({ value, label = value }) => isTyped(value) || isTyped(label));
    const own = words && !isOffered ? [{ value: words, icon: 'edit' }] : [];
    return (prefersOffers ? [...items, ...own] : [...own, ...items]).map(
      ({ value, label = value, description, icon, vault }: Offer) => ({
        value,
        vault,
        label: asLabel(label),
        description: description ? asLabel(shorten(description, 200)) : undefined,
        iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
      }),
    );
  };
  const options = { title, placeholder, suggestion: present };
  return pickAsTyped(dialogue, options, (typed) => preferFirst(itemsFor(typed)));
}

export const pickOrType = async (
  ...given: Parameters<typeof pickOffer>
): Promise<string | undefined> => (await pickOffer(...given))?.value;
