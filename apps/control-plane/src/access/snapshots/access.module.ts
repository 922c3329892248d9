import { Module } from '@nestjs/common';
import { CatalogModule } from '../../connections/catalog/catalog.module.ts';
import { AccessOperations } from './access-operations.ts';

@Module({ imports: [CatalogModule], providers: [AccessOperations] })
export class AccessModule {}
