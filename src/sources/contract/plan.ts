import type { Change } from '../../core/answers';
import type { Day } from '../../core/day';
import type { ProjectNote } from '../../core/drift';
import type { Notice } from '../../core/notices';
import type { NewStatus, SourceName, Task } from '../../core/task';
import type { FileMove, ReadText } from '../../disk/writer';
import type { Finishing } from '../../markdown/edit/edit-subject';
import { composeSplices, replaceAll, type Splice } from '../../markdown/text/splice';

/** A plan is all that one change will do, as plain data. It is applied whole or not at all. */
export interface Plan extends Pick<Change, 'message' | 'vault' | 'path' | 'line'> {
  notices: Notice[];
  /** An edit of a note that also moves is named by its old path, and gives the text that it arrives with. */
  files: FileEdit[];
  moves: FileMove[];
  steps: Step[];
  /** `tasks` has the tasks that were named, in order. */
  tasks: TaskChange[];
  /** `sameAs` has other tasks that are the same item as a named one, and so share its claim. */
  sameAs: Pick<Task, 'id' | 'source' | 'vault'>[];
  history: HistoryChange;
  /** The plan changes the front matter of these projects. */
  projects: ProjectEdit[];
}

export interface ProjectEdit {
  vault?: string | undefined;
  name: string;
  before: ProjectFields;
  after: ProjectFields;
}

export type ProjectFields = Pick<ProjectNote, 'nextAction' | 'status' | 'due'>;

export interface FileEdit {
  path: string;
  /** The splices apply to this text, which for a new file is its template. */
  text: string;
  isNew?: boolean;
  splices: Splice[];
}

/** A step is an edit that a source's own app has to make, with the edit that takes it back. */
export interface Step {
  source: SourceName;
  /** The id is empty for a task that the step creates. */
  id: string;
  edit: Patch;
  inverse: Patch;
}

/** A patch has the fields that a task in another app is to have. Null clears a field. */
export interface Patch {
  /** True creates the task, and false deletes it. */
  exists?: boolean;
  title?: string;
  /** These are the task's whole notes. */
  notes?: string;
  /** `when` is a day, or else `inbox`, `anytime` or `someday`. */
  when?: string;
  due?: Day | null;
  status?: NewStatus;
}

export interface TaskChange {
  /** A new task has no `before`. */
  before?: Task;
  after: Task;
}

export type Version = Pick<Task, 'id' | 'revision'>;

/** A rename records that a change gave a task another id. */
export interface Rename {
  from: Version;
  to: Version;
}

/** A finished line records what the task's own line does not tell: when it was finished, and its former box. */
export interface FinishedLine extends Finishing, Version {
  path: string;
}

/** A change leaves these facts for the vault's history, which every read consults. */
export interface HistoryChange {
  renamed: Rename[];
  finished: FinishedLine[];
  reopened: FinishedLine[];
}

export const createPlan = (parts: Partial<Plan> & Pick<Plan, 'message'>): Plan => ({
  files: [],
  moves: [],
  steps: [],
  tasks: [],
  sameAs: [],
  projects: [],
  notices: [],
  history: { renamed: [], finished: [], reopened: [] },
  ...parts,
});

export const isEmptyPlan = ({ files, moves, steps }: Plan): boolean =>
  steps.length + moves.length === 0 &&
  files.every(({ isNew, splices }) => !isNew && splices.length === 0);

/** Joins plans that edit different files. The message is that of the first plan which changes anything. */
export function mergePlans(plans: Plan[]): Plan {
  const all = <T>(part: (plan: Plan) => T[]): T[] => plans.flatMap(part);
  return {
    ...(plans.find((plan) => !isEmptyPlan(plan)) ?? plans[0] ?? createPlan({ message: '' })),
    files: all(({ files }) => files),
    moves: all(({ moves }) => moves),
    steps: all(({ steps }) => steps),
    tasks: all(({ tasks }) => tasks),
    sameAs: all(({ sameAs }) => sameAs),
    projects: all(({ projects }) => projects),
    notices: all(({ notices }) => notices),
    history: {
      renamed: all(({ history }) => history.renamed),
      finished: all(({ history }) => history.finished),
      reopened: all(({ history }) => history.reopened),
    },
  };
}

/** Makes the edit that gives a file a whole new text. `before` is undefined if there is no file. */
export const rewriteFile = (path: string, before: string | undefined, after: string): FileEdit => ({
  path,
  text: before ?? '',
  isNew: before === undefined,
  splices: replaceAll(before ?? '', after),
});

/** A plan is made under the vault's lock, and again whenever a file has changed before it was written. */
export type MakePlan = (read: ReadText) => Promise<Plan>;

/** Joins two edits of a file. A splice that changes nothing in the end is left out, since undo could not find it. */
export const composeEdits = (first: FileEdit, second: FileEdit): FileEdit => ({
  ...first,
  splices: composeSplices(first.splices, second.text, second.splices).filter(
    ({ start, end, text }) => first.text.slice(start, end) !== text,
  ),
});
