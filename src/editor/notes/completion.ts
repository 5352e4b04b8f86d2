import * as vscode from 'vscode';
import { addDays, weekdayName, type Day } from '../../core/day';
import { parseWhen } from '../../core/when';
import { dayInFull } from '../../core/words';
import { MARKDOWN, pathOf } from './note';
import type { Session } from '../window/session';

const LIST_ITEM = /^[\s>]*(?:[-*+]|\d+[.)])\s/;
const AFTER_DATE_FIELD =
  /(?:📅|📆|🗓|⏳|⌛|🛫|[[(](?:due|scheduled|start)::)\ufe0f? ([\p{L}\d +]{0,30})$/u;
const IN_TAG = /\s(#[\p{L}\d_/-]*)$/u;

/** In a list item of the vault: days after a date field, and the tags that the vault's tasks have. */
export const registerCompletion = (session: Session): vscode.Disposable =>
  vscode.languages.registerCompletionItemProvider(
    MARKDOWN,
    {
      async provideCompletionItems(document, position) {
        const { text } = document.lineAt(position);
        const today = session.snapshot?.clock.day;
        if (
          !today ||
          pathOf(session, document.uri) === undefined ||
          !LIST_ITEM.test(text.slice(0, 200))
        )
          return undefined;
        const before = text.slice(Math.max(0, position.character - 200), position.character);
        const rangeOf = (typed: string): vscode.Range =>
          new vscode.Range(position.translate(0, -typed.length), position);

        const [, phrase] = AFTER_DATE_FIELD.exec(before) ?? [];
        // Incomplete, so that each key asks again, and "in 3 days" is understood once it is whole.
        if (phrase !== undefined)
          return new vscode.CompletionList(dayItems(phrase, today, rangeOf(phrase)), true);
        const [, tag] = IN_TAG.exec(before) ?? [];
        if (!tag) return undefined;
        return (await session.engine.tagsInUse())
          .filter((name) => `#${name}` !== tag)
          .map((name, index) =>
            Object.assign(
              new vscode.CompletionItem(`#${name}`, vscode.CompletionItemKind.Keyword),
              {
                range: rangeOf(tag),
                sortText: placeOf(index),
              },
            ),
          );
      },
    },
    ' ',
    '#',
  );

function dayItems(typed: string, today: Day, range: vscode.Range): vscode.CompletionItem[] {
  const weekdays = [2, 3, 4, 5, 6].map((ahead) => weekdayName(addDays(today, ahead)).toLowerCase());
  const usual = ['today', 'tomorrow', ...weekdays, 'next week', 'next month'].filter((phrase) =>
    phrase.startsWith(typed.toLowerCase()),
  );
  return (usual.length > 0 ? usual : [typed]).flatMap((label, index) => {
    const day = parseWhen(label, today);
    if (!day) return [];
    const item = new vscode.CompletionItem(
      { label, description: dayInFull(day) },
      vscode.CompletionItemKind.Value,
    );
    return Object.assign(item, { insertText: day, range, sortText: placeOf(index) });
  });
}

const placeOf = (index: number): string => String(index).padStart(4, '0');
