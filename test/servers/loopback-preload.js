// For `node --import`: binds third-party servers that would listen on every interface to loopback.
import { Server } from 'node:net';

const { listen } = Server.prototype;

Server.prototype.listen = function listenOnLoopback(...args) {
  const [first] = args;
  const given = typeof first === 'object' && first !== null ? first : { port: first };
  const port = Number(typeof given.port === 'function' ? 0 : (given.port ?? 0));
  // A socket path or a handle is no TCP port.
  if (Number.isNaN(port) || given.path || given.fd !== undefined) return listen.apply(this, args);
  this.once('listening', () => process.send?.({ port: this.address().port }));
  const callbacks = args.filter((argument) => typeof argument === 'function');
  return listen.call(this, { ...given, port, host: '127.0.0.1' }, ...callbacks);
};

if (process.send) {
  process.on('disconnect', () => process.exit());
  process.channel.unref();
}
