import { type Script, type ScriptedModel, startModel } from './model.ts';

const script: Script = ({ headers, tools, step, call, results, messages }) => {
  if (!JSON.stringify(headers).includes('right-key')) {
    return { status: 401, message: 'Invalid key: wrong-key' };
  }
  if (step > 0) return `The code is ${results.at(-1)}.`;
  const isAsked = tools.length > 0 && JSON.stringify(messages.at(-1)).includes('Use your tool');
  if (!isAsked) return 'Hello.';
  return { reasoning: 'I need the tool.', calls: [call('get_code', { locker: 'blue' })] };
};

/** A model that does what a probe asks of it, for whoever has the key `right-key`. */
export function startKeyedModel(): Promise<ScriptedModel> {
  return startModel(script);
}
