// Drives a server with the TypeScript SDK, and prints what it saw as JSON.
// The argument is a client's settings for one server: {command, args, env} or {url, headers}.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const server = JSON.parse(process.argv[2]);
const transport = server.url
  ? new StreamableHTTPClientTransport(new URL(server.url), {
      requestInit: { headers: server.headers },
    })
  : new StdioClientTransport(server);

const client = new Client({ name: "byleave-tests", version: "1" });
const errors = [];
client.onerror = (error) => errors.push(String(error));
await client.connect(transport);

// Once it has the list, the client checks each result against its tool's output schema.
const { tools } = await client.listTools();
const results = [];
for (const [name, args] of JSON.parse(process.argv[3])) {
  results.push(await client.callTool({ name, arguments: args }));
}
const resources = {};
for (const { uri } of (await client.listResources()).resources) {
  resources[uri] = (await client.readResource({ uri })).contents[0].text;
}
const prompt = await client.getPrompt({ name: "review_pr", arguments: { change: "staged" } });

console.log(JSON.stringify({ tools, results, resources, prompt, errors }));
await client.close();
