/** Counts who holds the places of a limit. The last eighth is kept for those who hold less than that. */
export class Shares {
  private readonly held = new Map<string, number>();
  private total = 0;

  constructor(readonly limit: number) {}

  admits(holder: string): boolean {
    const reserve = this.limit >> 3;
    if (this.total < this.limit - reserve) return true;
    return this.total < this.limit && (this.held.get(holder) ?? 0) < reserve;
  }

  /** Gives the way to give the place back, which may be called more than once. */
  take(holder: string): () => void {
    let holding = true;
    this.count(holder, 1);
    return () => {
      if (holding) this.count(holder, -1);
      holding = false;
    };
  }

  private count(holder: string, change: number): void {
    const held = (this.held.get(holder) ?? 0) + change;
    if (held) this.held.set(holder, held);
    else this.held.delete(holder);
    this.total += change;
  }
}
