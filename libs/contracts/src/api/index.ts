export * from './endpoints.ts';
export { schemas } from './schemas.generated.ts';
