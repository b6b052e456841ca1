// @ts-check

// Follows a tool's result_more to its last page with the official TypeScript
// client, which checks each page against the tool's output schema.
//
//   node pages.js URL TOOL ARGUMENTS
//
// It prints the structured content of the pages, as a JSON array.

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

/** @typedef {{result_more?: {cursor: string}}} Page */

const [url, name, argumentsText] = process.argv.slice(2);
const client = new Client({ name: "mcpgraft-e2e", version: "1" });
await client.connect(new StreamableHTTPClientTransport(new URL(url)));
await client.listTools(); // The client validates against the schemas that it has listed.

/** @type {Page[]} */
const pages = [];
do {
  const result_cursor = pages.at(-1)?.result_more?.cursor;
  const result = await client.callTool({ name, arguments: { ...JSON.parse(argumentsText), result_cursor } });
  if (result.isError) {
    throw new Error(JSON.stringify(result.content));
  }
  pages.push(/** @type {Page} */ (result.structuredContent));
} while (pages.at(-1)?.result_more);
console.log(JSON.stringify(pages));
await client.close();
