import { ToolIndex } from './tool-index.ts';

const descriptions = {
  listPullRequests: 'Lists the changes that wait for review.',
  issue_refund: 'Returns money to a customer.',
  weather: '查询指定城市的天气预报',
  trains: '電車の時刻表を検索します',
};
const tools = Object.entries(descriptions).map(([name, description]) => ({
  definition: { name, description, inputSchema: {} },
}));

test.each([
  ['which pull request is open?', 'listPullRequests'],
  ['refunding', 'issue_refund'],
  ['明天北京的天气', 'weather'],
  ['時刻表が見たい', 'trains'],
])('%s finds %s', async (query, name) => {
  const [best] = (await ToolIndex.of(tools)).search(query, 1);
  expect(best?.definition.name).toBe(name);
});

test('words that every request has find nothing', async () => {
  expect((await ToolIndex.of(tools)).search('I want to, for the', 5)).toEqual([]);
});
