/* global gangway */

// The inner call runs as the same person, under the same policy.
export default async function workload() {
  const result = await gangway.functions.execute('/mcp/tracker/search-issues', { status: 'open' });
  if (result.isError) throw new Error(result.content[0].text);
  const workload = { high: 0, medium: 0, low: 0 };
  for (const { priority } of result.structuredContent.issues) workload[priority] += 1;
  return { workload };
}
