// Closes a Node HTTP server, without waiting for its clients to hang up.
export function closeServer(server) {
  server.close();
  server.closeAllConnections();
}
