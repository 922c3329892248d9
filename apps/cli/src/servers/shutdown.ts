type Step = () => unknown;

/**
 * What must be stopped, in the reverse of the order that it started in. It runs once, on a signal or
 * when the parent process goes, however many of those arrive.
 */
export class Shutdown {
  private readonly steps: Step[] = [];
  private running?: Promise<void>;

  constructor(signals: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    for (const signal of signals) process.on(signal, () => this.exit(0));
    process.once('disconnect', () => this.exit(0));
  }

  add(step: Step): void {
    this.steps.push(step);
  }

  exit(code: number): void {
    void this.run().then(() => process.exit(code));
  }

  /** Starts things, and stops what has started if that fails. */
  async starting(start: () => Promise<void>): Promise<void> {
    try {
      await start();
    } catch (error) {
      await this.run();
      throw error;
    }
  }

  private run(): Promise<void> {
    return (this.running ??= (async () => {
      for (let step = this.steps.pop(); step; step = this.steps.pop()) {
        await Promise.resolve()
          .then(() => step())
          .catch(console.error);
      }
    })());
  }
}
