import type { Gangway } from '../gangway.ts';
import type { Pace } from '../measure.ts';

/** What a feature is timed with. Each figure is held against the one of its name at a tenth of the size. */
export interface Trial {
  gangway: Gangway;
  cleanup: AsyncDisposableStack;
  /** Times what can be done any number of times. */
  warm(name: string, act: () => Promise<unknown>): Promise<void>;
  /** Times what changes the state that it is measured in. */
  counted(name: string, count: number, act: (index: number) => Promise<unknown>): Promise<void>;
}

export interface Feature {
  /** What the size counts. */
  unit: string;
  usualSize(pace: Pace): number;
  time(trial: Trial, size: number): Promise<void>;
}
