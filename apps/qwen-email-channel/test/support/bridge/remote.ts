import { createInterface } from "node:readline";

/** Calls across a socket. Each side offers one value, whose functions and abort signals work on the other side. */
export function connectRemote(socket, offered) {
  const functions = [() => offered];
  const calls = [];
  const keep = (fn) => functions.push(fn) - 1;
  const encode = (_key, value) => {
    if (typeof value === "function") return { remoteFunction: keep(value) };
    if (!(value instanceof AbortSignal)) return value;
    const whenAborted = () => new Promise((resolve) => value.addEventListener("abort", () => resolve(true)));
    return { remoteSignal: keep(whenAborted), aborted: value.aborted };
  };
  const decode = (_key, value) => {
    if (value?.remoteFunction) return (...args) => call(value.remoteFunction, args);
    if (!value?.remoteSignal) return value;
    if (value.aborted) return AbortSignal.abort();
    const controller = new AbortController();
    call(value.remoteSignal, []).then(() => controller.abort());
    return controller.signal;
  };
  const send = (message) => socket.write(`${JSON.stringify(message, encode)}\n`);
  const call = (fn, args) =>
    new Promise((resolve, reject) => send({ id: calls.push({ resolve, reject }) - 1, fn, args }));

  async function receive({ id, fn, args, result, error }) {
    if (error) return calls[id].reject(new Error(error));
    if (!args) return calls[id].resolve(result);
    try {
      send({ id, result: await functions[fn](...args.map((arg) => arg ?? undefined)) });
    } catch (thrown) {
      send({ id, error: thrown.message });
    }
  }

  socket.setNoDelay();
  // Tests kill the other side.
  createInterface({ input: socket })
    .on("error", () => {})
    .on("line", (line) => receive(JSON.parse(line, decode)));
  socket.on("error", () => {});
  return call(0, []);
}
