export default function tearDown() {
  return globalThis.stopSharedStack();
}
