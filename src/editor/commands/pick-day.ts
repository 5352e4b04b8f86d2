import * as vscode from 'vscode';
import type { Day } from '../../core/day';
import { WHEN_EXAMPLES, parseWhen } from '../../core/when';
import { dayInFull } from '../../core/words';
import { withoutIcons } from '../inert';

const OFFERED = ['Tomorrow', 'Friday', 'Saturday', 'Monday', 'Next week', 'Next month'];

/** Offers the usual days, and takes any other as it is typed, showing which day it would mean. */
export function pickDay(title: string, today: Day): Promise<Day | undefined> {
  const pick = vscode.window.createQuickPick<vscode.QuickPickItem & { day: Day }>();
  const offer = (typed: string): void => {
    const phrases = parseWhen(typed, today) ? [typed] : OFFERED;
    pick.items = phrases.flatMap((phrase) => {
      const day = parseWhen(phrase, today);
      return day ? { label: withoutIcons(phrase), description: dayInFull(day), day } : [];
    });
  };
  Object.assign(pick, { title, placeholder: `Such as ${WHEN_EXAMPLES}` });
  pick.onDidChangeValue(offer);
  offer('');
  pick.show();
  return new Promise<Day | undefined>((resolve) => {
    pick.onDidAccept(() => {
      // Enter can arrive before the list has caught up with the typing.
      const day = parseWhen(pick.value, today) ?? pick.selectedItems[0]?.day;
      if (day) resolve(day);
    });
    pick.onDidHide(() => {
      resolve(undefined);
    });
  }).finally(() => {
    pick.dispose();
  });
}
