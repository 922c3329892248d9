import { Module } from '@nestjs/common';
import { ModelProbeController } from './model-probe.controller.ts';

@Module({ controllers: [ModelProbeController] })
export class ModelProbeModule {}
