export { mendArguments } from './model/mend-arguments.ts';
export { modelContent } from './model/model-content.ts';
export { modelTool, type SchemaDialect } from './model/model-tool.ts';
export { toolAlias } from './model/tool-alias.ts';
export { boundResult, startOf } from './results/bound-result.ts';
export { checkImage, type Picture } from './results/images.ts';
export { readResult } from './results/read-result.ts';
export {
  cleanText,
  flag,
  jsonBytes,
  nestedDeeperThan,
  numeric,
  parseJson,
} from './values/values.ts';
