export { checkCondition, checkTemplate, templateReferences } from './language/check.ts';
export { evaluateCondition } from './language/condition.ts';
export { renderTemplate, resolveReferences } from './language/render.ts';
export { compileRules, type PolicyScope, securityOf } from './rules/compile.ts';
export { decide, decideAccess } from './rules/decide.ts';
export { policyTool } from './rules/policy-tool.ts';
