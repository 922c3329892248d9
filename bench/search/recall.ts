import { hash } from 'node:crypto';
import { ToolIndex } from '../../dist/apps/runtime/src/agents/menu/tool-index.js';
import { type DataSet, readDataSet, type Tool } from './data-sets.ts';

const depths = [1, 5, 8];
const halves = ['tuning', 'held out'];

/** The mean share of a request's tools that are among the first results, at each depth. */
function recall(search: (text: string) => string[], requests: DataSet['requests']): number[] {
  const ranks = requests.map(({ text, wanted }) => {
    const found = search(text);
    return wanted.map((name) => (found.includes(name) ? found.indexOf(name) : Infinity));
  });
  return depths.map((depth) => {
    const shares = ranks.map((each) => each.filter((rank) => rank < depth).length / each.length);
    return shares.reduce((sum, share) => sum + share, 0) / shares.length;
  });
}

export async function printRecall(folders: string[]): Promise<void> {
  for (const { name, tools, requests } of folders.map(readDataSet)) {
    const index = await ToolIndex.of(tools);
    const search = (text: string) =>
      index.search(text, depths.at(-1)).map(({ definition }: Tool) => definition.name);
    console.log(`\n${name}, ${tools.length} tools: recall at ${depths.join(', ')}`);
    halves.forEach((half, side) => {
      const own = requests.filter(({ group }) => hash('sha256', group, 'buffer')[0]! % 2 === side);
      const figures = recall(search, own).map((share) =>
        `${(share * 100).toFixed(1)}%`.padStart(8),
      );
      console.log(`  ${`${half}, ${own.length} requests`.padEnd(28)}${figures.join('')}`);
    });
  }
}
