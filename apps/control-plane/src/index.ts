import { globSync } from 'node:fs';
import cookie from '@fastify/cookie';
import type { DynamicModule, Type } from '@nestjs/common';
import { GraphQLModule } from '@nestjs/graphql';
import { MercuriusDriver } from '@nestjs/mercurius';
import { type ControlPlaneSettings, type RunningServer, type Settings, startServer } from '#server';
import { graphqlOptions } from './graphql/graphql-options.ts';
import { KernelModule } from './kernel.module.ts';

export { DevProject } from './dev/dev-project.ts';

class ControlPlaneModule {}

export async function controlPlaneModule(settings: Settings): Promise<DynamicModule> {
  const features: Type[] = [];
  for (const file of globSync(`${import.meta.dirname}/*/*.module.js`).sort()) {
    features.push(
      ...Object.values<Type>(await import(file)).filter(({ name }) => name?.endsWith('Module')),
    );
  }
  const graphql = GraphQLModule.forRoot({ driver: MercuriusDriver, ...graphqlOptions(settings) });
  return { module: ControlPlaneModule, imports: [KernelModule, graphql, ...features] };
}

export async function startControlPlane(settings: ControlPlaneSettings): Promise<RunningServer> {
  return startServer(await controlPlaneModule(settings), settings, {
    name: 'control-plane',
    port: settings.port,
    configure: async (app) => void (await app.register(cookie)),
  });
}
