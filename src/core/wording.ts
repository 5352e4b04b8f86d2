/** A wording is a task's or a next action's words, in the form in which two of them are compared. */
export interface Wording {
  /** The gist is the letters and digits, without fields, tags or formatting. A link counts as its text. */
  gist: string;
  /** These gists lack one or all of the links and estimates, as the other side may. */
  shorter: string[];
  /** The text links or tags the names with these gists. */
  mentions: string[];
}

/** Says whether two wordings name one task. A link or an estimate may be missing on one side, but may not differ. */
export const saysTheSame = (a: Wording, b: Wording): boolean =>
  a.gist !== '' && (a.gist === b.gist || a.shorter.includes(b.gist) || b.shorter.includes(a.gist));
