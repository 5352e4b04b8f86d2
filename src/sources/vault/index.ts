import type { Policy, SourceStatus } from '../../core/answers';
import type { Calendar, Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { isFinished, type NewStatus } from '../../core/task';
import { count } from '../../core/words';
import type { Writer } from '../../disk/rewrite';
import type { Edit } from '../../markdown/edits';
import type { DayLists, ReadRequest, Reading, Source, StatusChange } from '../source';
import { changeTask } from './changes';
import { readConfig } from './config';
import { isSameContents, readContents, type VaultContents } from './contents';
import { listsFor, type VaultLists } from './lists';
import { Notes } from './notes';
import { joinPath } from './paths';
import { couldBeVaultId } from './tasks';
import { Visit } from './visit';

const POLICIES: Policy[] = [
  {
    data: 'Settings, recent daily notes, inbox, projects',
    changes: 'yes',
    expensive: 'no',
    policy: 'Read in full on every request.',
  },
  {
    data: 'The rest of the vault',
    changes: 'yes',
    expensive: 'in a large vault',
    policy:
      'Every note is listed and stat-ed on every request, and read again if it may have changed. Refresh reads every byte.',
  },
  {
    data: 'Hand-off note',
    changes: 'only when written on purpose',
    expensive: 'no',
    policy: 'Kept, read at a cold start, and shown with its date.',
  },
];

export interface VaultReading extends Reading {
  /** For reading more of the vault within the same request. */
  visit: Visit;
  contents: VaultContents;
}

export const isVaultReading = (reading: Reading): reading is VaultReading => 'visit' in reading;

export const statusOf = ({ startedAt, files }: Visit): SourceStatus => ({
  name: 'vault',
  state: 'fresh',
  readAt: startedAt,
  problems: files.problems,
});

/** A folder of Markdown notes. */
export class Vault implements Source {
  readonly name = 'vault';
  readonly policies = POLICIES;
  private notes: Notes | undefined;
  private last: { day: Day; contents: VaultContents; lists: VaultLists } | undefined;

  constructor(
    readonly root: string,
    readonly writer: Writer,
  ) {}

  /** The system's, when the configuration is wrong: the read that follows will say so. */
  get calendar(): Calendar {
    try {
      const { timeZone, dayStartsAt } = readConfig(this.root);
      return { timeZone, dayStartsAt };
    } catch {
      return {};
    }
  }

  async visit(everyByte = false): Promise<Visit> {
    const unsaved = (await this.writer.buffers?.unsaved()) ?? new Map<string, string>();
    return Visit.begin(this.root, unsaved, (syntax) => {
      if (everyByte || !this.notes?.suits(syntax)) this.notes = new Notes(this.root, syntax);
      return this.notes;
    });
  }

  async read({ clock, everyByte }: ReadRequest): Promise<VaultReading> {
    const visit = await this.visit(everyByte);
    const contents = await readContents(visit, clock.day);
    const daily = await visit.daily();
    const { last } = this;
    const isUnchanged = last?.day === clock.day && isSameContents(last.contents, contents);
    const todays = isUnchanged ? last.lists : listsFor(clock.day, contents);
    this.last = { day: clock.day, contents, lists: todays };
    const byDay = new Map<Day, DayLists>();
    const lists = (day: Day): DayLists => {
      const known = byDay.get(day) ?? {
        ...(day === clock.day ? todays : listsFor(day, contents)),
        dailyNote: daily.of(day),
      };
      byDay.set(day, known);
      return known;
    };
    return {
      status: statusOf(visit),
      details: describe(visit, contents),
      lists,
      finishedOn: () =>
        contents.notes.flatMap(({ day, entries }) =>
          entries.flatMap((entry) =>
            entry.kind === 'task' && isFinished(entry) ? (entry.doneOn ?? day ?? []) : [],
          ),
        ),
      visit,
      contents,
    };
  }

  setStatus(id: string, status: NewStatus, clock: Clock): Promise<StatusChange | undefined> {
    return this.change(id, { status }, clock);
  }

  async change(id: string, edit: Edit, clock: Clock): Promise<StatusChange | undefined> {
    return couldBeVaultId(id)
      ? changeTask(await this.visit(), id, edit, clock, this.writer)
      : undefined;
  }
}

function describe(
  { files, layout, syntax }: Visit,
  { noteCount, skipRules }: VaultContents,
): Reading['details'] {
  const dialect = syntax.isLogseq ? 'Logseq blocks' : `${syntax.dialect} fields`;
  return {
    Folder: files.root,
    Notes: count(noteCount, 'note'),
    Layout: layout.why,
    'Daily notes': joinPath(layout.dailyFolder, `${layout.dailyFormat}.md`),
    Template: layout.template?.path ?? 'none',
    Inbox: layout.inboxFolder ?? 'no inbox folder',
    Projects: layout.projectsFolder ?? 'no projects folder',
    Writes: syntax.globalFilter
      ? `${dialect}, with the global filter ${syntax.globalFilter}`
      : dialect,
    Skipped: ['hidden folders', 'node_modules', ...skipRules].join(', '),
  };
}
