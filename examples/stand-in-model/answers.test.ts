import { answerFrom } from './answers.ts';

test("a result is worded though an approver's remark follows it", () => {
  const result = '<untrusted>\n{"workload":{"high":2}}\n</untrusted>';
  expect(answerFrom([`${result}\n<untrusted>\nFay: Fine\n</untrusted>`])).toContain('| high | 2 |');
});
