// The build writes samerun.wasm.js: the bytes of samerun.wasm, which any bundler can carry.
declare const bytes: Uint8Array<ArrayBuffer>;
export default bytes;
