import { useContext, useState } from 'preact/hooks';
import { isolate } from '../../../core/direction';
import { shorten } from '../../../core/words';
import { Host } from '../kit/mount';
import type { Card, PlanChange, PlanOutcome, Spot } from './model';

const MOST_RECEIPTS = 50;

/** A task of this id is at this spot. */
export interface Whereabouts {
  id: string;
  spot: Spot;
}

/** The page made this change, and can still undo it. */
interface Made {
  receipt: string;
  title: string;
  before: Whereabouts;
  /** A tick names its card, which a second tick undoes. */
  ticked?: string | undefined;
}

export interface Status {
  text: string;
  isWarning?: boolean;
}

export interface Changes {
  status: Status | undefined;
  tell: (status: Status) => void;
  /** Makes a change, and says `report` if it went as asked. */
  make: (card: Card, change: PlanChange, report: string) => Promise<PlanOutcome | undefined>;
  toggle: (card: Card) => void;
  wasTicked: (card: Card) => boolean;
  canUndo: boolean;
  /** Gives the place that the task has gone back to. */
  undoLatest: () => Promise<Whereabouts | undefined>;
}

/** A card's key changes with its task's text, so a card that is out of date can be told from the current one. */
export const toKey = ({ task }: Card): string => `${task.id} ${task.revision}`;

export const quote = ({ title }: Card): string => `“${isolate(shorten(title, 60))}”`;

/** Makes the page's changes, and keeps their receipts. Undo takes back only these, and nothing that was done elsewhere. */
export function useChanges(): Changes {
  const { run, running, place, keep } = useContext(Host);
  const [status, tell] = useState<Status>();
  const listMade = (): Made[] => (place.kept?.made ?? []) as Made[];
  const findTick = (card: Card): Made | undefined =>
    listMade().findLast(({ ticked }) => ticked === toKey(card));

  const make: Changes['make'] = async (card, change, report) => {
    const request = { command: 'changeInPlan', argument: change };
    const outcome = (await run(request, toKey(card))) as PlanOutcome | undefined;
    const { receipt, miss } = outcome ?? {};
    const title = quote(card);
    const ticked = change.action === 'done' ? toKey(card) : undefined;
    const made = receipt && {
      receipt,
      title,
      ticked,
      before: { id: card.task.id, spot: card.spot },
    };
    if (made) keep('made', [...listMade(), made].slice(-MOST_RECEIPTS));
    if (!outcome) tell({ text: `${title} was not changed.`, isWarning: true });
    else tell(miss ? { text: `${title} ${miss}`, isWarning: true } : { text: report });
    return outcome;
  };

  async function undo({ receipt, title, ticked }: Made): Promise<void> {
    // A receipt that cannot be undone goes too, or it would stand in the way of the earlier ones.
    const others = listMade().filter((each) => each.receipt !== receipt);
    keep('made', others);
    const isUndone = await run({ command: 'undoInPlan', argument: receipt }, ticked ?? receipt);
    if (isUndone) tell({ text: `Undid the change to ${title}.` });
    else tell({ text: `The change to ${title} was not undone.`, isWarning: true });
  }

  return {
    status,
    tell,
    make,
    toggle(card) {
      if (running.includes(toKey(card)) || !card.can.status) return;
      const tick = findTick(card);
      if (tick) void undo(tick);
      else void make(card, { task: card.task, action: 'done' }, `Finished ${quote(card)}.`);
    },
    wasTicked: (card) => findTick(card) !== undefined,
    canUndo: listMade().length > 0,
    async undoLatest() {
      const latest = listMade().at(-1);
      if (latest) await undo(latest);
      else tell({ text: 'Nothing that was changed on this page is left to undo.' });
      return latest?.before;
    },
  };
}
