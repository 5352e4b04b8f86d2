import { groupBy } from '../../core/collections';
import { scanOutline, type Outline } from '../outline/outline';
import { buildPlaceReader, headingName, NOWHERE, readLabel, type Place } from './place';

const LONGEST_NEIGHBOUR = 200;

/** A landmark describes a line, of any kind, well enough to find it again after the rest of its note has been edited. */
export interface Landmark extends Omit<Place, 'outer'> {
  /** The text has no line break. */
  text: string;
  /** The line has this position among the equal lines in its place, which number `among`. */
  position: number;
  among: number;
  /** This many list items of the note have the line's title. */
  namesakes: number;
  /** The line has this rank among the namesakes in its place, whatever their boxes and dates, which number `peers`. */
  rank: number;
  peers: number;
  above: string;
  below: string;
}

interface Line {
  index: number;
  label: string;
  mark: Landmark;
}

/** Splits a text into lines that keep their line breaks. */
export const splitLines = (text: string): string[] =>
  text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

export const withoutBreak = (line: string): string => line.replace(/\r\n?$|\n$/, '');

/** Measures a line's indent in characters, and gives -1 for a blank line. */
export const measureIndent = (text = ''): number => text.search(/\S/);

const toKey = ({ heading, parent }: Landmark, text: string): string =>
  `${heading}\n${parent}\n${text}`;

const countKeptSides = ({ mark }: Line, { above, below }: Landmark): number =>
  Number(mark.above === above) + Number(mark.below === below);

/** This class holds a note's lines, indexed by their text and place. */
export class Lines {
  readonly outline: Outline;
  readonly length: number;
  private readonly lines: Line[];
  private readonly byKey: Map<string, Line[]>;
  private readonly byText: Map<string, Line[]>;
  private readonly byLabel: Map<string, Line[]>;
  private readonly headings: Set<string>;

  constructor(readonly note: string) {
    const outline = (this.outline = scanOutline(note));
    const readPlace = buildPlaceReader(note, outline);
    const items = new Map(outline.items.map((item) => [item.line - 1, item]));
    const texts = splitLines(note).map(withoutBreak);
    const counts = { position: 0, among: 0, namesakes: 0, rank: 0, peers: 0 };
    this.length = texts.length;
    this.lines = texts.map((text, index) => {
      const item = items.get(index);
      const { heading, parent } = item ? readPlace(item) : NOWHERE;
      const [above = '', below = ''] = [-1, 1].map((step) =>
        texts[index + step]?.slice(0, LONGEST_NEIGHBOUR),
      );
      const label = item ? readLabel(note, item) : '';
      return { index, label, mark: { text, heading, parent, above, below, ...counts } };
    });
    const listed = this.lines.filter(({ label }) => label !== '');
    this.byKey = groupBy(this.lines, ({ mark }) => toKey(mark, mark.text));
    this.byText = groupBy(this.lines, ({ mark }) => mark.text);
    this.byLabel = groupBy(listed, ({ label }) => label);
    this.headings = new Set(outline.headings.map(headingName));
    for (const equals of this.byKey.values())
      equals.forEach(({ mark }, position) =>
        Object.assign(mark, { position, among: equals.length }),
      );
    for (const { mark, label } of listed) mark.namesakes = this.byLabel.get(label)?.length ?? 0;
    for (const peers of groupBy(listed, ({ mark, label }) => toKey(mark, label)).values())
      peers.forEach(({ mark }, rank) => Object.assign(mark, { rank, peers: peers.length }));
  }

  textAt(index: number): string | undefined {
    return this.landmarkAt(index)?.text;
  }

  landmarkAt(index: number): Landmark | undefined {
    return this.lines[index]?.mark;
  }

  /** Finds a line's index, or undefined if the line has been edited or cannot be told from an equal one. */
  find(mark: Landmark): number | undefined {
    const equals = this.byKey.get(toKey(mark, mark.text));
    const line = equals
      ? (findByPosition(equals, mark) ?? findByNeighbours(equals, mark))
      : this.findInRenamedPlace(mark);
    return line && !couldBePeer(line, mark) ? line.index : undefined;
  }

  /** If the line's old heading or parent is still there, an equal line elsewhere is another task. */
  private findInRenamedPlace(mark: Landmark): Line | undefined {
    const [line, rival] = this.byText.get(mark.text) ?? [];
    if (!line || rival || mark.among > 1 || line.mark.namesakes !== mark.namesakes)
      return undefined;
    const hasLeftHeading = line.mark.heading !== mark.heading && this.headings.has(mark.heading);
    const hasLeftParent = line.mark.parent !== mark.parent && this.byLabel.has(mark.parent);
    return hasLeftHeading || hasLeftParent ? undefined : line;
  }
}

function findByPosition(equals: Line[], mark: Landmark): Line | undefined {
  const line = equals.length === mark.among ? equals[mark.position] : undefined;
  const fits = line && (line.mark.namesakes === mark.namesakes || countKeptSides(line, mark) > 0);
  return fits ? line : undefined;
}

function findByNeighbours(equals: Line[], mark: Landmark): Line | undefined {
  const fitting = groupBy(equals, (line) => countKeptSides(line, mark));
  // With fewer equal lines than there were, the missing one may be the marked one.
  const fewestSides = equals.length < mark.among ? 2 : 0;
  const sides = Math.max(...fitting.keys());
  const [best, rival] = fitting.get(sides) ?? [];
  return sides >= fewestSides && !rival ? best : undefined;
}

/** A namesake in the same place may have been ticked since, and now read as the marked line did. */
function couldBePeer(line: Line, mark: Landmark): boolean {
  const { peers, rank } = line.mark;
  if (mark.peers <= mark.among || (peers === mark.peers && rank === mark.rank)) return false;
  return countKeptSides(line, mark) < (peers > mark.peers ? 1 : 2);
}
