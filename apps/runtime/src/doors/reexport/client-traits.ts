import { randomBytes } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { isJsonObject, type Question } from '#contracts';
import type { LogLevel } from '#drivers';
import type { Caller } from '../../platform/callers/caller.ts';

export const sessionHeader = 'mcp-session-id';

export type QuestionMode = Question['mode'];

const elicitationModes = ['form', 'url'] as const;
const plainModes = ['sampling', 'roots'] as const;
const allModes = [...elicitationModes, ...plainModes];

/** The questions that a client with these capabilities can take. Naming no mode means forms. */
export function questionModes(capabilities: unknown): QuestionMode[] {
  if (!isJsonObject(capabilities)) return [];
  const { elicitation } = capabilities;
  const modes: QuestionMode[] = plainModes.filter((mode) => isJsonObject(capabilities[mode]));
  if (!isJsonObject(elicitation)) return modes;
  const named = elicitationModes.filter((mode) => elicitation[mode]);
  return modes.concat(named.length ? named : 'form');
}

/**
 * A client of 2025 declares its capabilities only once. They are written into its session id, which
 * it sends to whichever runtime it reaches. The id opens nothing, so it needs no check.
 */
export function newSessionId(capabilities: unknown): string {
  return [randomBytes(16).toString('hex'), ...questionModes(capabilities)].join('.');
}

export function sessionModes(sessionId = ''): QuestionMode[] {
  return allModes.filter((mode) => sessionId.includes(`.${mode}`));
}

/** What clients of 2025 have asked of this runtime with `logging/setLevel`. */
@Injectable()
export class LogLevels {
  private readonly levels = new LRUCache<string, LogLevel>({ max: 10_000 });

  of(caller: Caller, sessionId?: string): LogLevel {
    return (sessionId && this.levels.get(keyOf(caller, sessionId))) || 'info';
  }

  set(caller: Caller, sessionId: string | undefined, level: LogLevel): void {
    if (sessionId) this.levels.set(keyOf(caller, sessionId), level);
  }
}

function keyOf({ userId }: Caller, sessionId: string): string {
  return `${userId} ${sessionId.slice(0, 32)}`;
}
