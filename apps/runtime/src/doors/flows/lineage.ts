import { type FlowStep, isJsonObject } from '#contracts';
import { templateReferences } from '#policy';
import type { Journal } from '../../runs/journal.ts';

/** Where the values that go into a step have come from. */
export interface Lineage {
  /** The connectors whose results are among them. */
  sources: string[];
  /** Whether a model wrote any of them. */
  byModel: boolean;
}

function referencesIn(value: unknown): string[][] {
  if (typeof value === 'string') return templateReferences(value);
  return Array.isArray(value) || isJsonObject(value)
    ? Object.values(value).flatMap(referencesIn)
    : [];
}

/** Follows a step's templates back through the steps before it, however many they pass. */
export function lineageOf(steps: FlowStep[], index: number, journal: Journal): Lineage {
  const feeding = new Set([index]);
  for (const at of feeding) {
    const step = steps[at]!;
    const read = referencesIn('tool' in step ? step.arguments : step.prompt);
    steps.slice(0, at).forEach(({ id }, earlier) => {
      // A template can also take all of the steps at once.
      if (read.some(([root = 'steps', name = id]) => root === 'steps' && name === id))
        feeding.add(earlier);
    });
  }
  feeding.delete(index);
  return {
    sources: [...new Set([...feeding].flatMap((at) => journal.connectorsCalled(String(at))))],
    byModel: [...feeding].some((at) => 'agent' in steps[at]!),
  };
}
