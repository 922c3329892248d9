import { Controller, Get, Inject } from '@nestjs/common';
import type { JsonObject } from '#contracts';
import { type RuntimeSettings, SETTINGS } from '#server';
import { Public } from '../access/requires.ts';
import { openApiDocument } from './document.ts';

@Controller('openapi.json')
export class OpenApiController {
  private document?: JsonObject;

  constructor(@Inject(SETTINGS) private readonly settings: RuntimeSettings) {}

  @Get()
  @Public()
  read(): JsonObject {
    return (this.document ??= openApiDocument(this.settings));
  }
}
