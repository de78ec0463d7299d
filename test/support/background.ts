import type { Server } from 'node:http';

/**
 * For a server in the test's own process, which it must not keep alive. It leaves idle sockets open, since after a
 * stall it would drop one just as its client uses it again.
 */
export function inBackground(server: Server): void {
  server.keepAliveTimeout = 0;
  server.unref().on('connection', (socket) => socket.unref());
}
