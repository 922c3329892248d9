import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { Database } from '../../platform/database/database.ts';
import { VariableEntity } from './variable.entity.ts';

/** Values are read with the rest of a project, by `ResourceStore.project`. */
@Injectable()
export class VariableStore {
  constructor(private readonly database: Database) {}

  names(projectId: string): Promise<Pick<VariableEntity, 'name' | 'updatedAt'>[]> {
    return this.database
      .repository(VariableEntity)
      .find({ select: { name: true, updatedAt: true }, where: { projectId } });
  }

  async replace(
    projectId: string,
    names: string[],
    rows: Partial<VariableEntity>[],
  ): Promise<void> {
    const variables = this.database.repository(VariableEntity);
    await variables.delete({ projectId, name: In(names) });
    await variables.insert(rows);
  }
}
