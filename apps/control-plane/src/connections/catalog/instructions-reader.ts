import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import type { StoredConnector } from '../../projects/resources/project-state.ts';
import type { ServerInstructionsType } from './catalog.types.ts';
import { textDiff } from '../tools/definition-diff.ts';
import { connectorsParameter, connectorsTable } from './tool-sets.ts';

interface Row {
  connectorId: string;
  hash: string;
  text: string;
  pending: boolean;
  accepted: string | null;
}

/** Each user's listing can hold its own text. Accepting some shows the next. */
const maxPerConnector = 10;

const hashSql = `encode(sha256(convert_to(instructions, 'UTF8')), 'hex')`;

const readAll = `
  SELECT c.id AS connector_id, ${hashSql} AS hash, instructions AS text, pending, accepted_instructions AS accepted
  FROM ${connectorsTable} LEFT JOIN catalogs ON catalogs.connector_id = c.id, LATERAL (
    SELECT instructions, c.reviews AND NOT bool_and(instructions_accepted) AS pending FROM listing_contents
    WHERE connector_id = c.id AND instructions IS NOT NULL
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${maxPerConnector}) texts
  ORDER BY pending DESC, text`;

/** Reads for admins what servers' current listings say to a model. */
@Injectable()
export class InstructionsReader {
  constructor(private readonly database: Database) {}

  async of(connectors: readonly StoredConnector[]): Promise<ServerInstructionsType[][]> {
    const rows = await this.database.query<Row>(readAll, [connectorsParameter(connectors)]);
    const byConnector = Map.groupBy(rows, ({ connectorId }) => connectorId);
    return connectors.map(({ id }) =>
      (byConnector.get(id) ?? []).map(({ hash, text, pending, accepted }) => ({
        ...{ hash, text, pending },
        diff: pending
          ? textDiff('instructions', accepted ? `${accepted}\n` : '', `${text}\n`)
          : null,
      })),
    );
  }

  async find(connectorId: string, hash: string): Promise<string | undefined> {
    const [row] = await this.database.query<Pick<Row, 'text'>>(
      `SELECT instructions AS text FROM listing_contents WHERE connector_id = $1 AND ${hashSql} = $2 LIMIT 1`,
      [connectorId, hash],
    );
    return row?.text;
  }
}
