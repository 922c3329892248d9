import { Module } from '@nestjs/common';
import { WebApp } from './web-app.ts';

@Module({ providers: [WebApp] })
export class WebModule {}
