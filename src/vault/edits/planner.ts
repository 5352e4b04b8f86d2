import type { Clock } from '../../core/clock';
import type { Day } from '../../core/day';
import { SharedRuns } from '../../core/shared-runs';
import { checkText } from '../../core/text';
import type { ReadText } from '../../disk/writer';
import type { Addition } from '../../markdown/edit/additions';
import type { MakePlan, Plan } from '../../sources/contract/plan';
import type { TaskResolver } from '../identity/resolver';
import { findNamedNote } from '../notes/named-note';
import type { VaultScan } from '../notes/scan';
import { planAddition, planDailyNote } from './additions';
import { planExclusion } from './configure';
import { Draft } from './draft';
import { planProject, planQuotes, type ProjectChange } from './project';
import { planProse, type ProseChange } from './prose';

interface Scannable {
  scan<T>(job: (scan: VaultScan) => Promise<T>): Promise<T>;
}

/** The planner plans the changes to a vault that are not edits of a task. It scans before the lock is taken. */
export class VaultPlanner {
  private readonly shared = new SharedRuns();

  constructor(
    private readonly vault: Scannable,
    private readonly readNotes: (today: Day) => Promise<TaskResolver>,
  ) {}

  async addition(addition: Addition, clock: Clock): Promise<MakePlan> {
    checkText(addition.text);
    // Only an addition that nests or waits needs the rest of the vault read.
    if ((addition.parent ?? addition.after ?? addition.notes) !== undefined) {
      const resolver = await this.readNotes(clock.day);
      await resolver.scan.template();
      return (read) => planAddition(new Draft(resolver.scan, clock, read), addition, resolver);
    }
    return this.prepare((scan, read) => planAddition(new Draft(scan, clock, read), addition));
  }

  dailyNote(clock: Clock): Promise<MakePlan> {
    return this.prepare((scan, read) => planDailyNote(new Draft(scan, clock, read)));
  }

  /** The note is found before the lock is taken, since a name needs the whole vault's listing. */
  async prose(name: string, change: ProseChange, clock: Clock): Promise<MakePlan> {
    const { scan, named } = await this.vault.scan(async (scan) => {
      await scan.template();
      const hint = 'Only a path that ends in .md, or a day, can name a new note.';
      return { scan, named: await findNamedNote(scan, name, clock.day, hint) };
    });
    return (read) => planProse(new Draft(scan, clock, read), named, change);
  }

  exclusion(folder: string): Promise<MakePlan> {
    return this.prepare((scan, read) => planExclusion(scan, folder, read));
  }

  project(name: string, change: ProjectChange): Promise<MakePlan> {
    return this.prepare((scan, read) => planProject(scan, name, change, read));
  }

  quotes(project: string): Promise<MakePlan> {
    return this.prepare((scan, read) => planQuotes(scan, project, read));
  }

  /** Lists the daily notes and reads the template now, so that a save of either is waited out. */
  private async prepare(
    plan: (scan: VaultScan, read: ReadText) => Promise<Plan>,
  ): Promise<MakePlan> {
    const scan = await this.shared.run('scan', () =>
      this.vault.scan(async (scan) => {
        await scan.daily();
        await scan.template();
        return scan;
      }),
    );
    return (read) => plan(scan, read);
  }
}
