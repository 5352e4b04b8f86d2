import * as vscode from 'vscode';
import type { ActionRequest, Input, Values } from '../../changes/actions/action';
import { isSameNote, type NoteAddress } from '../../core/address';
import type { Task } from '../../core/task';
import { oneLine } from '../../core/text';
import { count, joinParts, plainTitle, shorten } from '../../core/words';
import { foldersAbove } from '../../disk/paths';
import { asLabel, withoutIcons } from '../window/escape';
import type { Session } from '../window/session';
import { pickOne } from './boxes';
import type { Dialogue } from './dialogue';
import { pickDay } from './pick-day';
import { type Offer, pickOffer, pickOrType } from './pick-or-type';
import { findCommonVault } from './subject';

/** A draft is a request as far as it has been answered. Choosing a project also settles its vault. */
export type Draft = Pick<ActionRequest, 'projects' | 'vault'> & { values: Values };

export interface Question {
  session: Session;
  dialogue: Dialogue;
  title: string;
  input: Input;
  tasks: Task[];
  draft: Draft;
}

const DAILY_NOTES = [
  { value: 'today', label: "Today's note", icon: 'calendar' },
  { value: 'tomorrow', label: "Tomorrow's note", icon: 'calendar' },
];

const TYPED = ['new-task', 'time', 'minutes'] as const;
type TypedInput = (typeof TYPED)[number];

/** These inputs are typed into a box that comes back if its text is refused. */
export const isTyped = (type: Input['type']): type is TypedInput =>
  TYPED.some((each) => each === type);

/** Each other type of input has a function that asks for it, and returns undefined if the user backs out. */
export const ASK: Record<
  Exclude<Input['type'], TypedInput>,
  (question: Question) => Promise<string | undefined>
> = {
  day: async ({ session, dialogue, title, input }) =>
    pickDay(dialogue, title, await session.today(), input.choices),

  async choice({ dialogue, title, input: { choices = [], current }, tasks: [task, another] }) {
    const now = task && !another && current?.(task);
    const items = choices.map((label) => ({ label, description: label === now ? 'current' : '' }));
    return (await pickOne(dialogue, { title }, items))?.label;
  },

  async folder({ dialogue, title, input, tasks }) {
    const folders = foldersAbove(tasks[0]?.path ?? '');
    const items = folders.map((folder) => ({ label: withoutIcons(folder), folder }));
    return (await pickOne(dialogue, { title, placeholder: input.description }, items))?.folder;
  },

  text(question) {
    const { description, choices = [] } = question.input;
    return pickOrType(question, description, toOffers(choices));
  },

  id: (question) => pickOrType(question, question.input.description, []),

  async tags(question) {
    const tags = (await question.session.engine.listTagsInUse(question.tasks[0]?.vault)).map(
      (tag) => `#${tag}`,
    );
    return pickOrType(question, 'Choose a tag, or type a new one', toOffers(tags));
  },

  async place(question) {
    const { session, tasks } = question;
    const [task] = tasks;
    findCommonVault(tasks, 'Move');
    if (!task || !(await session.readLocal())) return undefined;
    const { suggested, projects, others } = await session.engine.suggestPlaces(task);
    const isNote = task.kind === 'note';
    const offers = [
      ...(suggested ? [{ value: suggested, icon: 'sparkle', description: 'suggested' }] : []),
      ...toOffers(projects, 'project').filter(({ value }) => value !== suggested),
      ...(isNote ? toOffers(others, 'folder') : [...DAILY_NOTES, ...toOffers(others, 'note')]),
    ];
    const placeholder = `A project or a ${isNote ? 'folder' : 'note'}`;
    return pickOrType(question, placeholder, offers, { prefersOffers: true });
  },

  async project(question) {
    const { session, draft } = question;
    const projects = (await session.readLocal())?.lists.projects ?? [];
    const editor = vscode.window.activeTextEditor;
    const open = editor && session.vaults.locate(editor.document.uri);
    const isOpen = (project: NoteAddress): number => (open && isSameNote(project, open) ? 1 : 0);
    const offers = projects
      .toSorted((a, b) => isOpen(b) - isOpen(a))
      .map(({ name, vault, nextAction }) => {
        const description = joinParts([vault, nextAction ?? '']);
        return { value: name, vault, description, icon: 'project' };
      });
    const inView = await session.findVaultInView();
    const where = inView?.label ? ` in ${inView.label}` : '';
    const placeholder = `Which project? Type the name of one${where} that is not active`;
    const offer = await pickOffer(question, placeholder, offers, { prefersOffers: true });
    draft.vault = offer?.vault ?? inView?.label;
    return offer?.value;
  },

  async 'next-action'(question) {
    const { session, draft } = question;
    const { name = '' } = draft.values;
    await session.readLocal();
    const { tasks } = await session.engine.searchTasks(
      'open',
      `source:vault project:"${name.replaceAll('"', '')}" -is:blocked,waiting,someday`,
    );
    const offers = [
      ...tasks.flatMap(({ title, vault }) => (vault === draft.vault ? { value: title } : [])),
      { value: 'none', label: 'None', description: 'its first open task stands in', icon: 'close' },
    ];
    const present = oneLine((await session.engine.findTypedNextAction(name, draft.vault)) ?? '');
    const placeholder = 'Choose one of its tasks, or type what comes next';
    return pickOrType(question, placeholder, offers, { present });
  },
};

const toOffers = (values: readonly string[], icon?: string): Offer[] =>
  values.map((value) => ({ value, icon }));

/** Adds to a command's title the tasks or projects that it is about. */
export function nameQuestion({
  title,
  input,
  tasks,
  draft: { values, projects = [] },
}: Question): string {
  const about =
    (tasks.length > 1 && count(tasks.length, 'task')) ||
    (projects.length > 1 && count(projects.length, 'project')) ||
    (tasks[0] ? plainTitle(tasks[0].title) : values.name);
  // A task only suggests the folders to choose from, so that question is not about it.
  if (!about || input.type === 'folder') return title;
  return `${title.replace('…', '')}: ${asLabel(shorten(about, 50))}`;
}
