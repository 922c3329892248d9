import type { JsonObject } from '#contracts';
import { cleanText, nestedDeeperThan } from '#mcp';
import { type LogLevel, logLevels, type LogMessage } from '../../common/calls.ts';

const maxDataLength = 8192;

/** A server's log message, made fit to pass on, unless it is below the `least` level. */
export function readLog(params: JsonObject, least: LogLevel): LogMessage | undefined {
  const named = cleanText(params.level)?.toLowerCase();
  const level = logLevels.find((known) => named && known.startsWith(named)) ?? 'info';
  if (logLevels.indexOf(level) < logLevels.indexOf(least)) return undefined;
  const data = params.data ?? params.message ?? '';
  if (nestedDeeperThan(data, 32)) return undefined;
  const text = typeof data === 'string' ? data : JSON.stringify(data);
  return {
    level,
    logger: cleanText(params.logger, 200),
    data: text.length <= maxDataLength ? data : cleanText(text, maxDataLength),
  };
}
