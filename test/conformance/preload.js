// For `node --import`: binds the suite's mocks to loopback.
import dns from 'node:dns';
import '../servers/loopback-preload.js';

// The mocks read their port straight after `listen`, so the address must resolve at once.
const { lookup } = dns;
dns.lookup = (host, options, callback) =>
  host === '127.0.0.1' && options?.all
    ? callback(null, [{ address: host, family: 4 }])
    : lookup(host, options, callback);
