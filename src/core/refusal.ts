/** Something that Freshlist will not or cannot do. The message names the cause, for the user. */
export class Refusal extends Error {
  override name = 'Refusal';
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
