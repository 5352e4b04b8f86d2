import { groupBy } from '../../core/collections';
import { scanOutline, type Outline } from '../outline/outline';
import { headingName, readLabel, buildPlaceReader } from './place';

/** Describes a line well enough to find it again after the rest of its note has been edited. */
export interface Landmark {
  /** Without its line break. */
  text: string;
  heading: string;
  parent: string;
  /** Its position among the equal lines in that place, and their number. */
  position: number;
  among: number;
  /** How many list items of the note have its title. */
  namesakes: number;
  /** Its position among those in its own place, whatever their boxes and dates, and their number. */
  rank: number;
  peers: number;
  above: string;
  below: string;
}

interface Line extends Pick<
  Landmark,
  'text' | 'heading' | 'parent' | 'position' | 'rank' | 'peers'
> {
  index: number;
  label: string;
}

/** Each with its line break. */
export const splitLines = (text: string): string[] =>
  text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];

export const withoutBreak = (line: string): string => line.replace(/\r\n?$|\n$/, '');

/** A blank line has none, and gives -1. */
export const measureIndent = (text = ''): number => text.search(/\S/);

const keyOf = ({ text, heading, parent }: Line | Landmark): string =>
  `${heading}\n${parent}\n${text}`;

/** A note's lines, indexed by their text and place. */
export class Lines {
  readonly outline: Outline;
  private readonly lines: Line[];
  private readonly byKey: Map<string, Line[]>;
  private readonly byText: Map<string, Line[]>;
  private readonly byLabel: Map<string, Line[]>;
  private readonly headings: Set<string>;

  constructor(note: string) {
    const outline = (this.outline = scanOutline(note));
    const placeOf = buildPlaceReader(note, outline);
    const items = new Map(outline.items.map((item) => [item.line - 1, item]));
    this.lines = splitLines(note).map((line, index) => {
      const item = items.get(index);
      const { heading = '', parent = '' } = item ? placeOf(item) : {};
      const label = item ? readLabel(note, item) : '';
      return {
        text: withoutBreak(line),
        heading,
        parent,
        label,
        index,
        position: 0,
        rank: 0,
        peers: 0,
      };
    });
    this.byKey = groupBy(this.lines, keyOf);
    this.byText = groupBy(this.lines, ({ text }) => text);
    this.byLabel = groupBy(this.lines, ({ label }) => label);
    this.headings = new Set(outline.headings.map(headingName));
    for (const equals of this.byKey.values())
      equals.forEach((line, position) => (line.position = position));
    const listed = this.lines.filter(({ label }) => label !== '');
    for (const peers of groupBy(listed, (line) => keyOf({ ...line, text: line.label })).values())
      peers.forEach((line, rank) => Object.assign(line, { rank, peers: peers.length }));
  }

  get length(): number {
    return this.lines.length;
  }

  /** Undefined past either end of the note. */
  textAt(index: number): string | undefined {
    return this.lines[index]?.text;
  }

  landmarkAt(index: number): Landmark | undefined {
    const line = this.lines[index];
    if (!line) return undefined;
    const { text, heading, parent, position, rank, peers } = line;
    return {
      text,
      heading,
      parent,
      position,
      rank,
      peers,
      among: this.byKey.get(keyOf(line))?.length ?? 1,
      namesakes: this.namesakesOf(line),
      above: this.neighbour(index - 1),
      below: this.neighbour(index + 1),
    };
  }

  /** The line's index. Undefined if it has been edited, or cannot be told from an equal one. */
  find(mark: Landmark): number | undefined {
    const equals = this.byKey.get(keyOf(mark));
    const line = equals ? this.findAmong(equals, mark) : this.findInRenamedPlace(mark);
    return line && !this.couldBePeer(line, mark) ? line.index : undefined;
  }

  private findAmong(equals: Line[], mark: Landmark): Line | undefined {
    const usual = equals.length === mark.among ? equals[mark.position] : undefined;
    if (usual && (this.namesakesOf(usual) === mark.namesakes || this.sidesKept(usual, mark) > 0))
      return usual;

    const fitting = groupBy(equals, (line) => this.sidesKept(line, mark));
    // With fewer equal lines than there were, the missing one may be this one.
    const fewestSides = equals.length < mark.among ? 2 : 0;
    const sides = Math.max(...fitting.keys());
    const [best, rival] = fitting.get(sides) ?? [];
    return sides >= fewestSides && !rival ? best : undefined;
  }

  /** A namesake in the same place may have been ticked since, and now read as the marked line did. */
  private couldBePeer(line: Line, mark: Landmark): boolean {
    if (mark.peers <= mark.among || (line.peers === mark.peers && line.rank === mark.rank))
      return false;
    return this.sidesKept(line, mark) < (line.peers > mark.peers ? 1 : 2);
  }

  private sidesKept({ index }: Line, { above, below }: Landmark): number {
    return (
      Number(this.neighbour(index - 1) === above) + Number(this.neighbour(index + 1) === below)
    );
  }

  /** If its old heading or parent is still there, an equal line elsewhere is another task. */
  private findInRenamedPlace(mark: Landmark): Line | undefined {
    const [line, rival] = this.byText.get(mark.text) ?? [];
    if (!line || rival || mark.among > 1 || this.namesakesOf(line) !== mark.namesakes)
      return undefined;
    const hasLeftHeading = line.heading !== mark.heading && this.headings.has(mark.heading);
    const hasLeftParent =
      line.parent !== mark.parent && mark.parent !== '' && this.byLabel.has(mark.parent);
    return hasLeftHeading || hasLeftParent ? undefined : line;
  }

  private namesakesOf({ label }: Line): number {
    return label === '' ? 0 : (this.byLabel.get(label)?.length ?? 0);
  }

  private neighbour(index: number): string {
    return this.textAt(index)?.slice(0, LONGEST_NEIGHBOUR) ?? '';
  }
}

const LONGEST_NEIGHBOUR = 200;
