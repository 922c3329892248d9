const open: { close(): Promise<unknown> }[] = [];

afterEach(() => Promise.all(open.splice(0).map((server) => server.close())));

/** Closes a server when the test ends. */
export function closeAfterTest<Server extends { close(): Promise<unknown> }>(
  server: Server,
): Server {
  open.push(server);
  return server;
}
