import { Controller, Get, Inject } from '@nestjs/common';
import type { JsonObject } from '#contracts';
import { type RuntimeSettings, SETTINGS } from '#server';
import { Public } from '../guard/requires.ts';

@Controller('openapi.json')
export class OpenApiController {
  private document?: JsonObject;

  constructor(@Inject(SETTINGS) private readonly settings: RuntimeSettings) {}

  @Get()
  @Public()
  async read(): Promise<JsonObject> {
    return (this.document ??= (await import('./document.ts')).openApiDocument(this.settings));
  }
}
