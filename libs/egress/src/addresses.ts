import ipaddr from 'ipaddr.js';

/** `private` addresses can be allowed by the operator. `forbidden` ones never can. */
export type AddressClass = 'public' | 'private' | 'forbidden';

const forbiddenRanges = new Set(['linkLocal', 'unspecified', 'multicast', 'broadcast', 'teredo']);

/** Cloud metadata services that lie outside the link-local ranges: Alibaba, Azure, AWS, Google. */
const metadataAddresses = new Set([
  '100.100.100.200',
  '168.63.129.16',
  'fd00:ec2::254',
  'fd20:ce::254',
]);

const globalUnicast = ipaddr.IPv6.parseCIDR('2000::/3');

/** IPv6 ranges that stand for an IPv4 address, with the byte at which it starts. */
const embeddings = (
  [
    ['::ffff:0:0/96', 12], // mapped, RFC 4291
    ['::ffff:0:0:0/96', 12], // translated, RFC 2765
    ['::/96', 12], // compatible, RFC 4291
    ['64:ff9b::/96', 12], // NAT64, RFC 6052
    ['2002::/16', 2], // 6to4, RFC 3056
  ] as const
).map(([range, offset]) => ({ range: ipaddr.IPv6.parseCIDR(range), offset }));

/** RFC 8215: the network chooses where the IPv4 address sits, so it cannot be judged. */
const localNat64 = ipaddr.IPv6.parseCIDR('64:ff9b:1::/48');

function classify(address: ipaddr.IPv4 | ipaddr.IPv6): AddressClass {
  const range = address.range();
  if (forbiddenRanges.has(range) || metadataAddresses.has(address.toString())) return 'forbidden';
  if (address instanceof ipaddr.IPv6 && range !== 'loopback') {
    if (address.match(localNat64)) return 'forbidden';
    const offset = embeddings.find((embedding) => address.match(embedding.range))?.offset;
    if (offset !== undefined) {
      return classify(new ipaddr.IPv4(address.toByteArray().slice(offset, offset + 4)));
    }
    if (!address.match(globalUnicast)) return 'private';
  }
  return range === 'unicast' ? 'public' : 'private';
}

export function classifyAddress(address: string): AddressClass {
  const [withoutZone = ''] = address.split('%');
  return ipaddr.isValid(withoutZone) ? classify(ipaddr.parse(withoutZone)) : 'forbidden';
}
