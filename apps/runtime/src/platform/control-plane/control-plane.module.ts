import { Global, Module } from '@nestjs/common';
import { ControlPlane } from './control-plane.ts';
import { Feed } from './feed.ts';

@Global()
@Module({ providers: [ControlPlane, Feed], exports: [ControlPlane, Feed] })
export class ControlPlaneModule {}
