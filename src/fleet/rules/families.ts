// A family is a task with those above and below it. One agent at a time works on any line of descent.
import { ignoreFailure } from '../../core/failures';
import type { Candidate } from '../../core/lists';
import type { Task } from '../../core/task';
import type { DayView } from '../../day/day-view';

/** An ancestor is a task that has sub-tasks. */
interface Ancestor {
  /** The key is equal for all that stands for one item. */
  key: string;
  /** These are its own tags and those of every task above it. */
  tags: string[];
  parent: Ancestor | undefined;
}

/** A lineage finds what is above the tasks of one day view. Each ancestor is looked up once. */
export class Lineage {
  private readonly ancestors = new Map<string, Ancestor>();

  constructor(readonly view: DayView) {}

  /** An item that is written on several lines can have a parent on each. */
  listParents(candidate: Candidate): Ancestor[] {
    const lines = [candidate.task, ...this.view.listTwins(candidate)];
    return lines.flatMap((line) => this.findParent(line) ?? []);
  }

  /** Gives a task as a claim's filters see it, with the tags of every task above it. */
  inheritTags<T extends Candidate>(candidate: T): T {
    const inherited = this.listParents(candidate).flatMap(({ tags }) => tags);
    if (inherited.length === 0) return candidate;
    return {
      ...candidate,
      task: { ...candidate.task, tags: [...candidate.task.tags, ...inherited] },
    };
  }

  /** Task files can name each other as parents, so the climb also ends where it has been. */
  private findParent(task: Task): Ancestor | undefined {
    const { view, ancestors } = this;
    const climb = (from: Task): Candidate | undefined =>
      view.findVault(from)?.ties.findParent(from);
    let above = climb(task);
    if (!above) return undefined;
    const climbed = new Map<string, Candidate>();
    for (
      ;
      above && !ancestors.has(above.task.id) && !climbed.has(above.task.id);
      above = climb(above.task)
    )
      climbed.set(above.task.id, above);
    let parent = above && ancestors.get(above.task.id);
    for (const each of [...climbed.values()].reverse()) {
      const own = [each.task, ...view.listTwins(each)].flatMap(({ tags }) => tags);
      const inherited = parent?.tags ?? [];
      const tags = own.length > 0 ? [...new Set([...own, ...inherited])] : inherited;
      parent = { key: view.sameness().identify(each), tags, parent };
      ancestors.set(each.task.id, parent);
    }
    return parent;
  }
}

/** A set of held tasks says whether another task is above or below any of them. */
export class HeldFamilies {
  private readonly held = new Set<string>();
  private readonly aboveHeld = new Set<string>();
  private readonly visited = new Set<Ancestor>();
  private readonly heldAtOrAbove = new Map<Ancestor, boolean>();

  constructor(private readonly lineage: Lineage) {}

  /** Gathers the tasks that anybody holds, whether or not they match a filter. */
  static gather(lineage: Lineage): HeldFamilies {
    const { view } = lineage;
    const families = new HeldFamilies(lineage);
    for (const claim of view.owners.claims.values()) {
      const lines = view.vaults.flatMap((vault) =>
        vault.follow(claim).flatMap((id) => {
          const task = ignoreFailure(() => vault.locate({ ...claim, id }));
          return (task && vault.ties.findCandidate(task)) ?? [];
        }),
      );
      // A to-do or an issue has a family through the lines that link to it.
      const linked = view.listLines(view.sameness().identify(claim.id));
      for (const line of [...lines, ...linked]) families.add(line);
    }
    return families;
  }

  add(candidate: Candidate): void {
    this.held.add(this.identify(candidate));
    this.heldAtOrAbove.clear();
    for (const parent of this.lineage.listParents(candidate))
      for (
        let each: Ancestor | undefined = parent;
        each && !this.visited.has(each);
        each = each.parent
      ) {
        this.visited.add(each);
        this.aboveHeld.add(each.key);
      }
  }

  isRelated(candidate: Candidate): boolean {
    if (this.held.size === 0) return false;
    return (
      this.aboveHeld.has(this.identify(candidate)) ||
      this.lineage.listParents(candidate).some((parent) => this.isHeldAtOrAbove(parent))
    );
  }

  private isHeldAtOrAbove(lowest: Ancestor): boolean {
    const climbed: Ancestor[] = [];
    let each: Ancestor | undefined = lowest;
    for (; each && !this.held.has(each.key) && !this.heldAtOrAbove.has(each); each = each.parent)
      climbed.push(each);
    const isHeld = each !== undefined && (this.heldAtOrAbove.get(each) ?? true);
    for (const ancestor of climbed) this.heldAtOrAbove.set(ancestor, isHeld);
    return isHeld;
  }

  private identify(candidate: Candidate): string {
    return this.lineage.view.sameness().identify(candidate);
  }
}
