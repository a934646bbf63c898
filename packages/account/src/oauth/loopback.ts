import { on, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { finished } from "node:stream/promises";

const HEADERS = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" };

/** Listens on a free loopback port until the browser comes back with `state`. Any other request is turned away. */
export async function receiveRedirect(
  { state, hostName }: { readonly state: string; readonly hostName: string },
  signal: AbortSignal,
  onListening: (redirectUri: string) => void,
): Promise<URL> {
  const server = createServer().listen(0, "127.0.0.1");
  try {
    await once(server, "listening");
    const redirectUri = `http://${hostName}:${(server.address() as AddressInfo).port}/`;
    const requests = on(server, "request", { signal });
    onListening(redirectUri);
    for (;;) {
      const [request, response]: [IncomingMessage, ServerResponse] = (await requests.next()).value;
      const query = URL.parse(request.url ?? "", redirectUri)?.searchParams;
      if (query?.get("state") === state) {
        response.writeHead(200, HEADERS).end("You can close this page and go back to the terminal.\n");
        // The sign-in stands even if the browser has gone.
        await finished(response).catch(() => {});
        return new URL(`?${query}`, redirectUri);
      }
      response.writeHead(404, HEADERS).end("This is not the sign-in that is being waited for.\n");
    }
  } finally {
    server.close().closeAllConnections();
  }
}
