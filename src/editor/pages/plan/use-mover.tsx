import { useContext, useMemo, useState } from 'preact/hooks';
import { Host, type PageHost } from '../kit/mount';
import type { Card, PlanModel, Spot } from './model';
import { isSameSpot, judgeMove } from './moves';
import { quote, type Changes, type Whereabouts } from './use-changes';
import { spotInWords } from './words';

/** A move lasts from when a card is picked up until the page has been drawn with its change. */
export interface Move {
  card: Card;
  /** The card would go here if it were dropped. A pointer may be over no spot. */
  to: Spot | undefined;
  /** The card cannot go there, for this reason. */
  refusal?: string | undefined;
  by: 'pointer' | 'keyboard';
  isWriting?: true;
}

/** An input is a key or a step of a drag. It is told if a move that it waited for went astray. */
type Input = (isAfterMiss: boolean) => void;

interface Surroundings {
  model: PlanModel;
  changes: Changes;
  hold: PageHost['hold'];
}

/** A mover takes one card at a time to another spot. Nothing is written until the drop, so a move is one change. */
export class Mover {
  move: Move | undefined;
  /** The focus is to go to this task, once the page has been drawn with it. */
  followed: Whereabouts | undefined;
  private readonly waiting: Input[] = [];

  constructor(
    /** Each drawing brings the surroundings up to date. */
    public around: Surroundings,
    private readonly onChange: (move: Move | undefined) => void,
  ) {}

  /** Handles an input now, or else once the page has been drawn with the move that is being written. */
  inTurn(input: Input): void {
    if (this.move?.isWriting) this.waiting.push(input);
    else input(false);
  }

  /** No read changes the page from here until the move ends. */
  pickUp(card: Card, by: Move['by']): void {
    if (this.move) return;
    this.around.hold.pin();
    this.show({ card, to: card.spot, by });
  }

  aim(to: Spot | undefined): void {
    const { move } = this;
    if (!move || move.isWriting || (to && move.to ? isSameSpot(to, move.to) : to === move.to))
      return;
    const isAway = to && !isSameSpot(to, move.card.spot);
    const verdict = isAway && judgeMove(move.card, to, this.around.model);
    this.show({ ...move, to, refusal: typeof verdict === 'string' ? verdict : undefined });
  }

  cancel(): void {
    const { move } = this;
    if (!move || move.isWriting) return;
    this.around.changes.tell({ text: `${quote(move.card)} was not moved.` });
    this.end();
  }

  async drop(): Promise<void> {
    const { move } = this;
    if (!move || move.isWriting) return;
    const { card, to } = move;
    if (!to || isSameSpot(to, card.spot)) {
      this.cancel();
      return;
    }
    const { model, changes } = this.around;
    const verdict = judgeMove(card, to, model);
    if (typeof verdict === 'string') {
      changes.tell({ text: `${quote(card)} was not moved. ${verdict}`, isWarning: true });
      this.end();
      return;
    }
    this.show({ ...move, isWriting: true });
    const report =
      to.kind === 'untimed'
        ? `Cleared the time of ${quote(card)}.`
        : `Moved ${quote(card)} to ${spotInWords(to, model.timekeeping)}.`;
    const outcome = await changes.make(card, verdict, report);
    this.followed = outcome && { id: outcome.id, spot: to };
    this.end();
    // An input that drops another card leaves the rest waiting for that one.
    while (this.waiting.length > 0 && !this.move?.isWriting)
      this.waiting.shift()?.(!outcome || outcome.miss !== undefined);
  }

  /** Takes back the page's last change, and shows that at once, unless another card is in hand by then. */
  async undo(): Promise<void> {
    const before = await this.around.changes.undoLatest();
    if (this.move) return;
    this.followed = before;
    this.end();
  }

  private end(): void {
    this.show(undefined);
    this.around.hold.release();
  }

  private show(move: Move | undefined): void {
    this.move = move;
    this.onChange(move);
  }
}

export function useMover(model: PlanModel, changes: Changes): Mover {
  const around = { model, changes, hold: useContext(Host).hold };
  const [, redraw] = useState<Move>();
  const mover = useMemo(() => new Mover(around, redraw), []);
  mover.around = around;
  return mover;
}
