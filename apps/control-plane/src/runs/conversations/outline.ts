export interface OutlinedTurn {
  id: string;
  key: string;
  turn: number;
  /** The place of the turn that it follows, or -1. */
  parent: number;
  replaces: number | null;
  postedAs: string | null;
}

/** How a conversation's turns follow one another. Those with one parent are versions of a message. */
export class Outline {
  /** Each is at the index of its place. */
  constructor(private readonly turns: OutlinedTurn[]) {}

  get newest(): OutlinedTurn {
    return this.turns.at(-1)!;
  }

  find(key: string | undefined): OutlinedTurn | undefined {
    return this.turns.find((turn) => turn.key === key);
  }

  /** The versions that were posted under a message id, the newest first. */
  postedAs(id: string): OutlinedTurn[] {
    return this.turns.filter(({ key, postedAs }) => key === id || postedAs === id).reverse();
  }

  /** The turn at a place and all that it follows, in order. */
  branchTo(place: number): OutlinedTurn[] {
    const branch = [];
    for (let at = this.turns[place]; at; at = this.turns[at.parent]) branch.push(at);
    return branch.reverse();
  }

  /** The place of the newest turn whose branch holds this one. */
  tipOf(start: OutlinedTurn): number {
    const following = new Set([start.turn]);
    for (const { turn, parent } of this.turns) if (following.has(parent)) following.add(turn);
    return [...following].at(-1)!;
  }

  /** The keys of the versions of each message that has several. */
  versions(): string[][] {
    return [...Map.groupBy(this.turns, ({ parent }) => parent).values()]
      .filter((siblings) => siblings.length > 1)
      .map((siblings) => siblings.map(({ key }) => key));
  }
}
