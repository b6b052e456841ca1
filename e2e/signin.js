// @ts-check

// Calls tools with the official TypeScript client, which knows only the server's
// URL and signs in whenever it is told to.
//
//   node signin.js URL TOOL...
//
// It prints {"asked": [...], "texts": [...]}: the query of each authorization
// request, and the text of each result.

import { UnauthorizedError } from "@modelcontextprotocol/sdk/client/auth.js";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { CallToolResultSchema } from "@modelcontextprotocol/sdk/types.js";

const [server, ...tools] = process.argv.slice(2);
// Nothing listens there: the code is read from the redirect.
const redirectUrl = "http://127.0.0.1/callback";

/** @type {URL[]} */
const asked = [];
/** @type {import("@modelcontextprotocol/sdk/shared/auth.js").OAuthTokens | undefined} */
let tokens;
let verifier = "";

/** @type {import("@modelcontextprotocol/sdk/client/auth.js").OAuthClientProvider} */
const authProvider = {
  redirectUrl,
  clientMetadata: { redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
  clientInformation: () => ({ client_id: "desk" }),
  tokens: () => tokens,
  saveTokens: (saved) => void (tokens = saved),
  codeVerifier: () => verifier,
  saveCodeVerifier: (saved) => void (verifier = saved),
  redirectToAuthorization: (url) => void asked.push(url),
};

/**
 * Follows the issuer's redirects as a browser would, and returns the code.
 * @param {URL} url
 */
async function authorize(url) {
  /** @type {Map<string, string>} */
  const cookies = new Map();
  while (!url.href.startsWith(redirectUrl)) {
    const response = await fetch(url, { redirect: "manual", headers: { cookie: [...cookies.values()].join("; ") } });
    for (const [cookie] of response.headers.getSetCookie().map((line) => line.split(";"))) {
      cookies.set(cookie.split("=")[0], cookie);
    }
    const location = response.headers.get("location");
    if (!location) throw new Error(`${url}: ${await response.text()}`);
    url = new URL(location, url);
  }
  const code = url.searchParams.get("code");
  if (!code) throw new Error(`refused: ${url.search}`);
  return code;
}

const newTransport = () => new StreamableHTTPClientTransport(new URL(server), { authProvider });

/**
 * @template T
 * @param {() => Promise<T>} attempt
 */
async function signedIn(attempt) {
  try {
    return await attempt();
  } catch (error) {
    if (!(error instanceof UnauthorizedError)) throw error;
    await newTransport().finishAuth(await authorize(asked[asked.length - 1]));
    return attempt();
  }
}

const client = await signedIn(async () => {
  const client = new Client({ name: "mcpgraft-e2e", version: "1" });
  await client.connect(newTransport());
  return client;
});
const texts = [];
for (const name of tools) {
  const [content] = CallToolResultSchema.parse(await signedIn(() => client.callTool({ name }))).content;
  texts.push(content.type === "text" ? content.text : content.type);
}
console.log(JSON.stringify({ asked: asked.map((url) => Object.fromEntries(url.searchParams)), texts }));
await client.close();
