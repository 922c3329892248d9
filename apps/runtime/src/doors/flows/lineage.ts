import { type FlowStep, isJsonObject } from '#contracts';
import { templateReferences } from '#policy';
import type { Journal } from '../../runs/journal.ts';

/** Where the values that go into a step have come from. */
export interface Lineage {
  /** The connectors whose results are among them. */
  sources: string[];
  /** Whether a model wrote any of them, or decided that the step runs. */
  byModel: boolean;
}

function referencesIn(value: unknown): string[][] {
  if (typeof value === 'string') return templateReferences(value);
  return Array.isArray(value) || isJsonObject(value)
    ? Object.values(value).flatMap(referencesIn)
    : [];
}

function joined(all: Lineage[]): Lineage {
  return {
    sources: [...new Set(all.flatMap(({ sources }) => sources))],
    byModel: all.some(({ byModel }) => byModel),
  };
}

/** Follows a step's templates back through the steps before it, however many they pass. */
export class Lineages {
  private readonly outputs = new Map<string, Lineage>();

  constructor(private readonly journal: Journal) {}

  of(step: FlowStep): Lineage {
    const values = this.readBy('tool' in step ? step.arguments : step.prompt);
    // A model that decides whether a step runs has chosen it, whoever wrote the rest.
    const condition = this.readBy(step.if);
    return condition.byModel ? joined([values, condition]) : values;
  }

  /** Notes a step that has ended or was skipped, which later steps can read too. */
  add(step: FlowStep, position: string): void {
    const own = { sources: this.journal.connectorsCalled(position), byModel: 'agent' in step };
    this.outputs.set(step.id, joined([this.of(step), own]));
  }

  private readBy(templates: unknown): Lineage {
    const read = referencesIn(templates).filter(([root = 'steps']) => root === 'steps');
    // A template can also take all of the steps at once.
    if (read.some(([, id]) => id === undefined)) return joined([...this.outputs.values()]);
    return joined(read.flatMap(([, id]) => this.outputs.get(id!) ?? []));
  }
}
