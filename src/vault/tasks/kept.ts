import type { Note } from '../notes/note';

/** Puts a question to whatever lies outside a note. Two answers count as the same only if they are identical. */
export type Ask<World> = <Answer>(question: (world: World) => Answer) => Answer;

interface Kept<World, Value> {
  value: Value;
  questions: ((world: World) => unknown)[];
  answers: unknown[];
}

/**
 * Keeps what was derived from each note. The deriving function is handed the note and nothing else of
 * the vault, so it has to ask for the rest. Its questions are put again before its result is reused,
 * which is why nobody keeps a list of what a note depends on, and why no result can be stale.
 */
export class KeptWithNote<World, Value> {
  private readonly byNote = new WeakMap<Note, Kept<World, Value>>();

  constructor(private readonly derive: (note: Note, ask: Ask<World>) => Value) {}

  get(note: Note, world: World): Value {
    const kept = this.byNote.get(note);
    const holds = kept?.questions.every(
      (question, index) => question(world) === kept.answers[index],
    );
    return kept && holds ? kept.value : this.renew(note, world);
  }

  private renew(note: Note, world: World | undefined): Value {
    const questions: Kept<World, Value>['questions'] = [];
    const answers: unknown[] = [];
    const value = this.derive(note, (question) => {
      if (!world) throw new Error('A question came after its result had been kept.');
      const answer = question(world);
      questions.push(question);
      answers.push(answer);
      return answer;
    });
    // The questions can reach this variable, and would otherwise keep a whole read in memory.
    world = undefined;
    this.byNote.set(note, { value, questions, answers });
    return value;
  }
}
