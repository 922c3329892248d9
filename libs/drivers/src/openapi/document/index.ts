export {
  type ApiDescription,
  type ApiOutline,
  describeApi,
  outlineApi,
  type Reading,
} from './describe.ts';
