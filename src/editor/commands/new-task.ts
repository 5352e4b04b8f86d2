import * as vscode from 'vscode';
import type { Values } from '../../changes/actions/action';
import type { Change } from '../../core/answers';
import type { Day } from '../../core/day';
import { isolate } from '../../core/direction';
import { messageOf } from '../../core/refusal';
import { dayInFull } from '../../core/words';
import { withoutIcons } from '../window/escape';
import type { Session } from '../window/session';
import { pickAsTyped, preferFirst } from './boxes';
import type { Dialogue } from './dialogue';
import { readTypedTask } from './typed-task';

interface Interpretation extends vscode.QuickPickItem {
  typed: string;
  values: Values;
}

/** Asks for a new task, and shows what it understands of it. If that is refused, the box comes back with the cause. */
export async function writeNewTask(
  session: Session,
  dialogue: Dialogue,
  title: string,
  write: (values: Values) => Promise<Change>,
): Promise<Change | undefined> {
  const today = await session.today();
  for (let heading = title; ;) {
    const choice = await pickAsTyped(
      dialogue,
      { title: heading, placeholder: 'Such as: Call Sam friday #home !high', ignoreFocusOut: true },
      (typed) => preferFirst(interpret(typed, today)),
    );
    if (!choice) return undefined;
    dialogue.release();
    try {
      return await write(choice.values);
    } catch (error) {
      session.log.error(`${title}: ${messageOf(error)}`);
      heading = `${title}: ${withoutIcons(messageOf(error))}`;
      dialogue.putBack(choice.typed);
    }
  }
}

function interpret(typed: string, today: Day): Interpretation[] {
  if (!typed.trim()) return [];
  const task = readTypedTask(typed, today);
  const { text, scheduled, due, repeat, priority } = task;
  const understood = [
    scheduled && `on ${dayInFull(scheduled)}`,
    due && `due ${dayInFull(due)}`,
    repeat && `repeats ${repeat}`,
    priority && `${priority} priority`,
  ].filter(Boolean);
  const asText = { typed, values: { text: typed }, label: withoutIcons(isolate(typed)) };
  if (understood.length === 0) return [{ ...asText, description: 'today' }];
  return [
    {
      typed,
      values: { ...task },
      label: withoutIcons(isolate(text)),
      description: understood.join(' · '),
    },
    { ...asText, label: 'Keep the words as text', description: asText.label },
  ];
}
