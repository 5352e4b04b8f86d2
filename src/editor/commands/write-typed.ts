import * as vscode from 'vscode';
import type { Values } from '../../changes/actions/action';
import type { Change } from '../../core/answers';
import type { Day } from '../../core/day';
import { describeError } from '../../core/refusal';
import { dayInFull } from '../../core/words';
import { asLabel, withoutIcons, withoutLinks } from '../window/escape';
import type { Question } from './ask';
import { askText, pickAsTyped, preferFirst } from './boxes';
import { readTypedTask } from './typed-task';

type TextQuestion = Pick<Question, 'session' | 'dialogue' | 'title' | 'input'> & Partial<Question>;

interface Answer {
  typed: string;
  values: Values;
}

/** Asks for text and writes it. If the write is refused, the box comes back with the text and the cause. */
export async function writeTyped(
  question: TextQuestion,
  write: (values: Values) => Promise<Change>,
): Promise<Change | undefined> {
  const { session, dialogue, title, input } = question;
  for (let cause: string | undefined; ;) {
    const answer = await (input.type === 'new-task' ? askNewTask : askLine)(question, cause);
    if (!answer) return undefined;
    dialogue.release();
    try {
      return await write(answer.values);
    } catch (error) {
      cause = describeError(error);
      session.log.error(`${title}: ${cause}`);
      dialogue.putBack(answer.typed);
    }
  }
}

async function askLine(
  { dialogue, title, input, tasks: [task] = [] }: TextQuestion,
  cause: string | undefined,
): Promise<Answer | undefined> {
  const typed = await askText(dialogue, {
    title,
    prompt: withoutLinks(cause ?? input.description),
    suggestion: task && input.current?.(task),
    ignoreFocusOut: true,
  });
  return typed?.trim() ? { typed, values: { [input.name]: typed } } : undefined;
}

/** The box shows what it understands of the task while it is typed. */
async function askNewTask(
  { session, dialogue, title }: TextQuestion,
  cause: string | undefined,
): Promise<Answer | undefined> {
  const today = await session.today();
  const options = {
    title: cause ? `${title}: ${withoutIcons(cause)}` : title,
    placeholder: 'Such as: Call Sam friday at 3pm #home !high',
    ignoreFocusOut: true,
  };
  return pickAsTyped(dialogue, options, (typed) => preferFirst(interpret(typed, today)));
}

function interpret(typed: string, today: Day): (Answer & vscode.QuickPickItem)[] {
  if (!typed.trim()) return [];
  const task = readTypedTask(typed, today);
  const { text, scheduled, at, due, repeat, priority } = task;
  const understood = [
    scheduled && `on ${dayInFull(scheduled)}`,
    at && `at ${at}`,
    due && `due ${dayInFull(due)}`,
    repeat && `repeats ${repeat}`,
    priority && `${priority} priority`,
  ].filter(Boolean);
  const asText = { typed, values: { text: typed }, label: asLabel(typed) };
  if (understood.length === 0) return [{ ...asText, description: 'today' }];
  return [
    { typed, values: { ...task }, label: asLabel(text), description: understood.join(' · ') },
    { ...asText, label: 'Keep the words as text', description: asText.label },
  ];
}
