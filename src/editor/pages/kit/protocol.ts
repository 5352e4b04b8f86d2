// These types pass between the extension host and a page, and both sides are checked against them.

/** A request runs one of the editor's commands, on data that the page was drawn with. */
export interface Request {
  /** The command's id is given without `freshlist.`. */
  command: string;
  argument: unknown;
}

export type Control = Request & { label: string };

/** A page numbers its messages, so that it knows when each has been dealt with. */
export interface PageMessage {
  ticket: number;
  /** A message with no request only asks for the page's model. */
  request?: Request;
  /** The page's loads are given this query from now on. */
  query?: object;
}

export interface HostMessage<Model> {
  /** The answer is the page's model, or a sentence that says why there is none. */
  answer: Model | string;
  /** The model was loaded after the messages of these replies had been dealt with. */
  replies: Reply[];
}

/** A page keeps its own query, so the host can only tell it to ask for another. */
export interface Redirect {
  query: object;
}

export interface Reply {
  ticket: number;
  /** The request's command returned this. One that failed has told the user why, and returns nothing. */
  result?: unknown;
}

/** A phrase is a link if it has something to open. */
export interface Phrase {
  text: string;
  opens?: Request;
}

/** A longer list would make the page too slow to draw at once. */
export const MOST_ROWS = 200;
