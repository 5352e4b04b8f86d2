import * as vscode from 'vscode';
import { addDays, weekdayName, type Day } from '../../core/day';
import { parseWhen } from '../../core/when';
import { dayInFull } from '../../core/words';
import { MARKDOWN } from './note';
import type { Session } from '../window/session';

const { Keyword, Value } = vscode.CompletionItemKind;

const LIST_ITEM = /^[\s>]*(?:[-*+]|\d+[.)])\s/;
const AFTER_DATE_FIELD =
  /(?:📅|📆|🗓|⏳|⌛|🛫|[[(](?:due|scheduled|start)::)\ufe0f? ([\p{L}\d +]{0,30})$/u;
const IN_TAG = /\s(#[\p{L}\d_/-]*)$/u;

/** Completes days after a date field, and the tags of a vault's tasks, in the list items of its notes. */
export const registerCompletion = (session: Session): vscode.Disposable =>
  vscode.languages.registerCompletionItemProvider(
    MARKDOWN,
    { provideCompletionItems: (document, position) => complete(session, document, position) },
    ' ',
    '#',
  );

async function complete(
  session: Session,
  document: vscode.TextDocument,
  position: vscode.Position,
): Promise<vscode.CompletionList | undefined> {
  const { text } = document.lineAt(position);
  const today = session.snapshot?.clock.day;
  const note = session.vaults.locate(document.uri);
  if (!today || !note || !LIST_ITEM.test(text.slice(0, 200))) return;
  const before = text.slice(Math.max(0, position.character - 200), position.character);
  const [, phrase] = AFTER_DATE_FIELD.exec(before) ?? [];
  const typed = phrase ?? IN_TAG.exec(before)?.[1];
  if (typed === undefined) return;
  const isDay = phrase !== undefined;
  const items = isDay
    ? offerDays(typed, today)
    : offerTags(typed, await session.engine.listTagsInUse(note.vault));
  const range = new vscode.Range(position.translate(0, -typed.length), position);
  for (const [index, item] of items.entries())
    Object.assign(item, { range, sortText: String(index).padStart(4, '0') });
  // A list of days is incomplete, so that each key asks again, and "in 3 days" is understood once it is whole.
  return new vscode.CompletionList(items, isDay);
}

const offerTags = (typed: string, tags: string[]): vscode.CompletionItem[] =>
  tags.flatMap((tag) => (`#${tag}` === typed ? [] : new vscode.CompletionItem(`#${tag}`, Keyword)));

function offerDays(typed: string, today: Day): vscode.CompletionItem[] {
  const weekdays = [2, 3, 4, 5, 6].map((ahead) => weekdayName(addDays(today, ahead)).toLowerCase());
  const usual = ['today', 'tomorrow', ...weekdays, 'next week', 'next month'].filter((phrase) =>
    phrase.startsWith(typed.toLowerCase()),
  );
  return (usual.length > 0 ? usual : [typed]).flatMap((label) => {
    const day = parseWhen(label, today);
    if (!day) return [];
    const item = new vscode.CompletionItem({ label, description: dayInFull(day) }, Value);
    return Object.assign(item, { insertText: day });
  });
}
