import * as vscode from 'vscode';
import { shorten } from '../../core/words';
import { folded } from '../../disk/paths';
import { withoutIcons } from '../escape';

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
export function pickOrType(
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
    const own =
      words && !items.some(({ value }) => folded(value) === folded(words))
        ? [{ value: words, icon: 'edit' }]
        : [];
    return (prefersOffers ? [...items, ...own] : [...own, ...items]).map(
      ({ value, label = value, description, icon }: Offer) => ({
        value,
        label: withoutIcons(label),
        description: description && withoutIcons(shorten(description, 200)),
        iconPath: icon ? new vscode.ThemeIcon(icon) : undefined,
      }),
    );
  };
  return pickAsTyped({ title, placeholder, value: present }, itemsFor).then((item) => item?.value);
}

/** A quick pick whose items are worked out from what is typed. It gives the first, unless the user moved. */
export function pickAsTyped<T extends vscode.QuickPickItem>(
  options: Partial<Pick<vscode.QuickPick<T>, 'title' | 'placeholder' | 'value' | 'ignoreFocusOut'>>,
  itemsFor: (typed: string) => T[],
  isChoice: (item: T) => boolean = () => true,
): Promise<T | undefined> {
  const pick = vscode.window.createQuickPick<T>();
  const offer = (): void => {
    pick.items = itemsFor(pick.value).map((item) => ({ ...item, alwaysShow: true }));
    // VS Code would move to whichever label best matches the typing.
    pick.activeItems = pick.items.slice(0, 1);
  };
  Object.assign(pick, options);
  pick.onDidChangeValue(offer);
  offer();
  pick.show();
  return new Promise<T | undefined>((resolve) => {
    pick.onDidAccept(() => {
      // Enter can arrive before the list has caught up with the typing, with a row of the old list selected.
      const item = pick.selectedItems.find((each) => pick.items.includes(each)) ?? pick.items[0];
      if (item && isChoice(item)) resolve(item);
    });
    pick.onDidHide(() => resolve(undefined));
  }).finally(() => pick.dispose());
}
