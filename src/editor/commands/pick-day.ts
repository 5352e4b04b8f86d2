import * as vscode from 'vscode';
import type { Day } from '../../core/day';
import { WHEN_EXAMPLES, parseWhen } from '../../core/when';
import { dayInFull } from '../../core/words';

const OFFERED = ['Tomorrow', 'Friday', 'Saturday', 'Monday', 'Next week', 'Next month'];

/** Offers the usual days, and takes any other as it is typed, showing which day it would mean. */
export function pickDay(title: string, today: Day): Promise<Day | undefined> {
  const pick = vscode.window.createQuickPick<vscode.QuickPickItem & { day?: Day }>();
  const dayMeant = (phrase: string): Day | undefined => {
    const day = parseWhen(phrase, today);
    return day && day >= today ? day : undefined;
  };
  const offer = (typed: string): void => {
    const phrases = dayMeant(typed)
      ? [typed]
      : OFFERED.filter((phrase) => phrase.toLowerCase().startsWith(typed.toLowerCase()));
    const items = phrases.flatMap((phrase) => {
      const day = dayMeant(phrase);
      return day ? { label: phrase, description: dayInFull(day), day } : [];
    });
    const hint = parseWhen(typed, today) ? 'That day has passed' : `Try ${WHEN_EXAMPLES}`;
    pick.items = items.length > 0 ? items : [{ label: hint, alwaysShow: true }];
  };
  Object.assign(pick, { title, placeholder: `Such as ${WHEN_EXAMPLES}` });
  pick.onDidChangeValue(offer);
  offer('');
  pick.show();
  return new Promise<Day | undefined>((resolve) => {
    pick.onDidAccept(() => {
      // Enter can arrive before the list has caught up with the typing.
      const day = dayMeant(pick.value) ?? (pick.selectedItems[0] ?? pick.items[0])?.day;
      if (day) resolve(day);
    });
    pick.onDidHide(() => {
      resolve(undefined);
    });
  }).finally(() => {
    pick.dispose();
  });
}
