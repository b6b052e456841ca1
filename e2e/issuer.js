// @ts-check

// Runs oidc-provider on loopback and prints its URL. Its one client is that of signin.js,
// and everyone who signs in is "billing" and agrees to all that is asked.
//
//   node issuer.js

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const accountId = "billing";

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}`;

const provider = new Provider(issuer, {
  jwks: { keys: [generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" })] },
  clients: [{ client_id: "desk", redirect_uris: ["http://127.0.0.1/callback"], token_endpoint_auth_method: "none" }],
  cookies: { keys: [randomUUID()] },
  scopes: ["openid", "read", "admin"],
  pkce: { required: () => true },
  findAccount: () => ({ accountId, claims: () => ({ sub: accountId }) }),
  features: {
    devInteractions: { enabled: false },
    resourceIndicators: {
      enabled: true,
      getResourceServerInfo: (_, audience) => ({ audience, scope: "read admin", accessTokenFormat: "jwt" }),
    },
  },
});

const serve = provider.callback();
server.on("request", async (request, response) => {
  if (!request.url?.startsWith("/interaction/")) {
    return serve(request, response);
  }
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId, clientId: String(params.client_id) });
  grant.addOIDCScope(String(params.scope));
  grant.addResourceScope(String(params.resource), String(params.scope));
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
});
console.log(issuer);
