// A real OIDC issuer on loopback. It prints its URL, and runs until its standard input closes.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";
import { SignJWT } from "jose";
import Provider from "oidc-provider";

const GROUPS = { ada: ["engineering", "platform"], bob: ["engineering"] };

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const address = server.address();
const url = `http://127.0.0.1:${typeof address === "object" && address?.port}`;
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

const provider = new Provider(url, {
  clients: [
    {
      client_id: "octl",
      client_secret: "a secret: with & odd signs",
      redirect_uris: ["https://127.0.0.1/sign-in/callback"],
    },
  ],
  claims: { email: ["email", "email_verified"], groups: ["groups"], profile: ["name"] },
  conformIdTokenClaims: false,
  features: { devInteractions: { enabled: false } },
  findAccount: (_, name) => ({
    accountId: name,
    claims: () => ({ sub: name, email: `${name}@example.com`, email_verified: true, groups: GROUPS[name] ?? [] }),
  }),
  jwks: { keys: [{ ...privateKey.export({ format: "jwk" }), kid: "only" }] },
  pkce: { required: () => true },
  renderError: (context, error) => void (context.body = error),
});
// The console starts later, on a port of its own choosing.
provider.Client.prototype.redirectUriAllowed = (uri) => /^https?:\/\/127\.0\.0\.1:\d+\/sign-in\/callback$/.test(uri);

// Anybody is who they say they are, and consents.
async function signIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const accountId = new URLSearchParams(await text(request)).get("account");
  if (!accountId) {
    response.setHeader("content-type", "text/html");
    return response.end(`<link rel="icon" href="data:,"><style>:focus { outline: solid }</style>
      <form method="post"><label>Account <input name="account"></label> <button>Continue</button></form>`);
  }
  const grant = new provider.Grant({ accountId, clientId: "octl" });
  grant.addOIDCScope(String(params.scope));
  await provider.interactionFinished(request, response, { login: { accountId }, consent: { grantId: await grant.save() } });
}

// As GitHub Actions hands a job its token, but with the claims in the query.
async function jobToken(request, response) {
  const { audience, ...claims } = Object.fromEntries(new URL(request.url, url).searchParams);
  const token = new SignJWT(claims).setProtectedHeader({ alg: "RS256", kid: "only" });
  token.setIssuer(url).setSubject("a job").setAudience(audience).setExpirationTime("5m");
  response.statusCode = request.headers.authorization === "Bearer of-the-runner" ? 200 : 401;
  response.end(response.statusCode === 200 ? JSON.stringify({ value: await token.sign(privateKey) }) : "");
}

const callback = provider.callback();
server.on("request", (request, response) => {
  const own = { interaction: signIn, "job-token": jobToken }[String(request.url).split(/[/?]/)[1]];
  (own ?? callback)(request, response);
});
process.stdout.write(`Issuing at ${url}\n`);
process.stdin.resume().on("end", () => process.exit());
