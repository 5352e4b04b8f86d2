import * as vscode from 'vscode';
import type { Input, Values } from '../../changes/actions/action';
import type { Change } from '../../core/answers';
import { isolate } from '../../core/direction';
import { messageOf } from '../../core/refusal';
import type { Task } from '../../core/task';
import { oneLine } from '../../core/text';
import { count, plainTitle, shorten } from '../../core/words';
import { foldersAbove } from '../../disk/paths';
import { pathOf } from '../notes/note';
import { withoutIcons, withoutLinks } from '../window/escape';
import type { Session } from '../window/session';
import { askText, pickOne } from './boxes';
import type { Dialogue } from './dialogue';
import { pickDay } from './pick-day';
import { pickOrType } from './pick-or-type';

export interface Question {
  session: Session;
  dialogue: Dialogue;
  title: string;
  input: Input;
  tasks: Task[];
  /** The names of the projects whose rows were selected. */
  projects: string[];
  /** What has been answered so far. */
  values: Values;
}

const DAILY_NOTES = [
  { value: 'today', label: "Today's note", icon: 'calendar' },
  { value: 'tomorrow', label: "Tomorrow's note", icon: 'calendar' },
];

/** How the editor asks for each type of input. Undefined if the user backs out. */
export const ASK: Record<
  Exclude<Input['type'], 'new-task'>,
  (question: Question) => Promise<string | undefined>
> = {
  async day(question) {
    const { session, dialogue, input } = question;
    return pickDay(dialogue, titleOf(question), await session.today(), input.choices);
  },

  async choice(question) {
    const {
      input: { choices = [], current },
      tasks: [task, another],
    } = question;
    const now = task && !another && current?.(task);
    const items = choices.map((label) => ({
      label,
      description: label === now ? 'current' : undefined,
    }));
    return (await pickOne(question.dialogue, { title: titleOf(question) }, items))?.label;
  },

  async folder({ dialogue, title, input, tasks }) {
    const items = foldersAbove(tasks[0]?.path ?? '').map((folder) => ({
      label: withoutIcons(folder),
      folder,
    }));
    return (await pickOne(dialogue, { title, placeholder: input.description }, items))?.folder;
  },

  text: (question) =>
    pickOrType(
      question.dialogue,
      titleOf(question),
      question.input.description,
      (question.input.choices ?? []).map((value) => ({ value })),
    ),

  async tags(question) {
    const tags = await question.session.engine.tagsInUse();
    return pickOrType(
      question.dialogue,
      titleOf(question),
      'Choose a tag, or type a new one',
      tags.map((tag) => ({ value: `#${tag}` })),
    );
  },

  async place(question) {
    const {
      session,
      tasks: [task],
    } = question;
    const snapshot = await session.readLocal();
    if (!task || !snapshot) return undefined;
    const { suggested, projects, others } = await session.engine.placesFor(task);
    const isNote = task.kind === 'note';
    return pickOrType(
      question.dialogue,
      titleOf(question),
      isNote ? 'A project or a folder' : 'A project or a note',
      [
        ...(suggested ? [{ value: suggested, icon: 'sparkle', description: 'suggested' }] : []),
        ...projects
          .filter((name) => name !== suggested)
          .map((value) => ({ value, icon: 'project' })),
        ...(isNote ? [] : DAILY_NOTES),
        ...others.map((value) => ({ value, icon: isNote ? 'folder' : 'note' })),
      ],
      { prefersOffers: true },
    );
  },

  async project({ session, dialogue, title }) {
    const projects = (await session.readLocal())?.content.projects ?? [];
    const open =
      vscode.window.activeTextEditor &&
      pathOf(session, vscode.window.activeTextEditor.document.uri);
    const offers = projects
      .toSorted((a, b) => Number(b.path === open) - Number(a.path === open))
      .map(({ name, nextAction }) => ({
        value: name,
        description: nextAction ?? undefined,
        icon: 'project',
      }));
    return pickOrType(
      dialogue,
      title,
      'Which project? Type the name of one that is not active',
      offers,
      {
        prefersOffers: true,
      },
    );
  },

  async 'next-action'(question) {
    const {
      session,
      values: { name = '' },
    } = question;
    await session.readLocal();
    const { tasks } = await session.engine.searchTasks(
      'open',
      `source:vault project:"${name.replaceAll('"', '')}" -is:blocked,waiting,someday`,
    );
    const offers = [
      ...tasks.map(({ title }) => ({ value: title })),
      { value: 'none', label: 'None', description: 'its first open task stands in', icon: 'close' },
    ];
    const present = oneLine((await session.engine.typedNextAction(name)) ?? '');
    const placeholder = 'Choose one of its tasks, or type what comes next';
    return pickOrType(question.dialogue, titleOf(question), placeholder, offers, { present });
  },
};

/** A command's title, with what it is about. */
function titleOf({ title, tasks, projects, values: { name } }: Question): string {
  const [task] = tasks;
  const about =
    (tasks.length > 1 && count(tasks.length, 'task')) ||
    (projects.length > 1 && count(projects.length, 'project')) ||
    (task ? plainTitle(task.title) : name);
  return about ? `${title.replace('…', '')}: ${withoutIcons(isolate(shorten(about, 50)))}` : title;
}

/** Asks for text and writes it. If that is refused, the box comes back with the text and the cause. */
export async function writeText(
  session: Session,
  dialogue: Dialogue,
  { title, prompt, value }: { title: string; prompt: string; value?: string },
  write: (text: string) => Promise<Change>,
): Promise<Change | undefined> {
  const text = await askText(dialogue, { title, prompt, suggestion: value, ignoreFocusOut: true });
  if (!text?.trim()) return undefined;
  dialogue.release();
  return write(text).catch((error: unknown) => {
    session.log.error(`${title}: ${messageOf(error)}`);
    dialogue.putBack(text);
    return writeText(session, dialogue, { title, prompt: withoutLinks(messageOf(error)) }, write);
  });
}
