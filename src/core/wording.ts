/** The words of a task or a next action, in the form in which two of them are compared. */
export interface Wording {
  /** The letters and digits, without fields, tags or formatting. A link counts as its text. */
  gist: string;
  /** The gists that are left without one or all of the links and estimates, which the other side may lack. */
  shorter: string[];
  /** The gists of the names that the text links or tags. */
  mentions: string[];
}

/** Says whether two wordings name one task. A link or an estimate may be missing on one side, but may not differ. */
export const saysTheSame = (a: Wording, b: Wording): boolean =>
  a.gist !== '' && (a.gist === b.gist || a.shorter.includes(b.gist) || b.shorter.includes(a.gist));
