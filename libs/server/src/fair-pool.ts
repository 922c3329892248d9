import { GangwayError } from '#contracts';

/** Whose work it is, widest first: an organisation, then perhaps one of its users. */
export type Holder = readonly string[];

/** Gives back what was taken. It may be called more than once. */
export type Leave = () => void;

export interface FairPoolOptions {
  /** In any unit: places, connections, bytes. */
  size: number;
  /** The part that a holder must leave of what the others have left it: an eighth unless set. */
  reserve?: number;
  /** How many may wait, which is shared in the same way. Without it, nobody waits. */
  queue?: number;
  refusal?: () => GangwayError;
}

export interface Entry {
  weight?: number;
  /** Ends a wait with the pool's refusal, as `waitMs` does. */
  signal?: AbortSignal;
  waitMs?: number;
  refusal?: () => GangwayError;
}

interface Waiter {
  weight: number;
  admit(): void;
}

/** What a holder and those within it hold and wait for. */
class Tally {
  held = 0;
  waiting = 0;
  waiters?: Set<Waiter>;
  members?: Map<string, Tally>;
  /** Its place in the line. Taking or giving back sends it to the end. */
  turn: number;

  constructor(turn: number) {
    this.turn = turn;
  }
}

function busy(): GangwayError {
  return new GangwayError('unavailable', 'Too much work is waiting. Try again shortly.');
}

/**
 * Shares anything scarce. An organisation may take most, but never all, of what the others have
 * left, and so may a user within it. So a newcomer finds room however much the rest ask for. Of
 * those who wait, whoever holds least goes first, and equals take turns.
 */
export class FairPool {
  readonly size: number;
  private readonly root = new Tally(0);
  private readonly reserve: number;
  private readonly queue?: FairPool;
  private readonly refusal: () => GangwayError;
  private turns = 0;

  constructor({ size, reserve = 1 / 8, queue, refusal = busy }: FairPoolOptions) {
    this.size = size;
    this.reserve = reserve;
    this.queue = queue ? new FairPool({ size: queue }) : undefined;
    this.refusal = refusal;
  }

  get free(): number {
    return Math.max(this.size - this.root.held, 0);
  }

  /** The organisations that hold all that they may. */
  get sated(): string[] {
    return [...(this.root.members?.keys() ?? [])].filter((name) => !this.admits([name]));
  }

  admits(holder: Holder, weight = 1): boolean {
    let room = this.size;
    let roomIfIdle = this.size;
    let held = this.root.held;
    let tally: Tally | undefined = this.root;
    for (const name of holder) {
      tally = tally?.members?.get(name);
      const own = tally?.held ?? 0;
      room = this.shareOf(room - (held - own));
      roomIfIdle = this.shareOf(roomIfIdle);
      held = own;
    }
    // What is larger than any share needs a whole one, or it would wait for ever.
    return held + Math.min(weight, roomIfIdle) <= room;
  }

  /** Takes whether or not there is room, for what is already spent. */
  take(holder: Holder, weight = 1): Leave {
    this.count(holder, weight, 0);
    let holding = true;
    return () => {
      if (!holding) return;
      holding = false;
      this.count(holder, -weight, 0);
      this.admitWaiters();
    };
  }

  /** Takes at once if there is room. Otherwise it waits in the queue, or is refused. */
  async enter(holder: Holder, entry: Entry = {}): Promise<Leave> {
    const { weight = 1 } = entry;
    if (this.admits(holder, weight) && !this.waitersOf(holder)) return this.take(holder, weight);
    return this.wait(holder, entry);
  }

  async run<Result>(holder: Holder, work: () => Promise<Result>, entry?: Entry): Promise<Result> {
    const leave = await this.enter(holder, entry);
    try {
      return await work();
    } finally {
      leave();
    }
  }

  private shareOf(room: number): number {
    return room > 0 ? room - Math.floor(room * this.reserve) : 0;
  }

  private waitersOf(holder: Holder): number {
    if (!this.root.waiting) return 0;
    let tally: Tally | undefined = this.root;
    for (const name of holder) tally = tally?.members?.get(name);
    return tally?.waiters?.size ?? 0;
  }

  private wait(holder: Holder, entry: Entry): Promise<Leave> {
    const { weight = 1, signal, waitMs, refusal = this.refusal } = entry;
    if (signal?.aborted || !this.queue?.admits(holder)) throw refusal();
    const leaveQueue = this.queue.take(holder);
    const waiters = (this.count(holder, 0, 1).waiters ??= new Set());
    return new Promise((resolve, reject) => {
      const end = (): void => {
        leaveQueue();
        waiters.delete(waiter);
        this.count(holder, 0, -1);
        clearTimeout(timer);
        signal?.removeEventListener('abort', giveUp);
      };
      const giveUp = (): void => {
        end();
        reject(refusal());
        this.admitWaiters();
      };
      const admit = (): void => {
        resolve(this.take(holder, weight));
        end();
      };
      const waiter = { weight, admit };
      const timer = waitMs === undefined ? undefined : setTimeout(giveUp, waitMs);
      signal?.addEventListener('abort', giveUp);
      waiters.add(waiter);
    });
  }

  private admitWaiters(): void {
    while (this.root.waiting && this.free) {
      const waiter = this.nextWaiter(this.root, []);
      if (!waiter) return;
      waiter.admit();
    }
  }

  private nextWaiter({ waiters, members }: Tally, holder: Holder): Waiter | undefined {
    if (!this.admits(holder)) return undefined;
    const first = waiters?.values().next().value;
    if (first && this.admits(holder, first.weight)) return first;
    const inTurn = [...(members ?? [])]
      .filter(([, { waiting }]) => waiting)
      .sort(([, a], [, b]) => a.held - b.held || a.turn - b.turn);
    for (const [name, member] of inTurn) {
      const waiter = this.nextWaiter(member, [...holder, name]);
      if (waiter) return waiter;
    }
    return undefined;
  }

  /** Adds to a holder's tally and to those above it. An empty one is forgotten. */
  private count(holder: Holder, held: number, waiting: number): Tally {
    let tally = this.root;
    tally.held += held;
    tally.waiting += waiting;
    for (const name of holder) {
      const members = (tally.members ??= new Map<string, Tally>());
      tally = members.get(name) ?? new Tally(++this.turns);
      tally.held += held;
      tally.waiting += waiting;
      if (held) tally.turn = ++this.turns;
      if (tally.held || tally.waiting) members.set(name, tally);
      else members.delete(name);
    }
    return tally;
  }
}
