// Hashes and signatures, as docs/log-format.md defines them.

/** RFC 8785, for the values that a log holds. @param {any} value @returns {string} */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const names = Object.keys(value).sort();
  return `{${names.map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`).join(",")}}`;
}

/** @param {unknown} value */
export const bytesOf = (value) => new TextEncoder().encode(canonical(value));
/** @param {BufferSource} bytes */
export const sha256 = async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));

/** @param {string} text in hex */
export const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
/** @param {unknown} value */
export const isHash = (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);
/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => canonical(one ?? null) === canonical(other ?? null);

/** @param {Uint8Array} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
/** @param {string} text in base64 or base64url */
export const decoded = (text) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (each) => each.charCodeAt(0));

// 64 bytes in unpadded base64url: the last character holds only two bits.
const SIGNATURE = /^[\w-]{85}[AQgw]$/;

/** Asked with nothing of the server's, so that no bad input can pass for an old browser. */
export async function canCheckSignatures() {
  if (!crypto.subtle) return false;
  try {
    await crypto.subtle.generateKey("Ed25519", false, ["sign", "verify"]);
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "NotSupportedError") return false;
    throw error;
  }
}

/** @param {any} receipt */
export const hasSignature = ({ signature, key_id }) =>
  typeof key_id === "string" && typeof signature === "string" && SIGNATURE.test(signature);

/** Finds a key by its RFC 7638 thumbprint, whatever `kid` it claims. @param {string} id @param {any[]} keys */
export async function keyOf(id, keys) {
  for (const { x } of keys) {
    const jwk = { crv: "Ed25519", kty: "OKP", x };
    if (base64url(await sha256(bytesOf(jwk))) === id) return jwk;
  }
  return null;
}

/** @param {string} x a public key, as in a JWK @param {BufferSource} signature @param {BufferSource} message */
export async function verifies(x, signature, message) {
  const key = await crypto.subtle.importKey("jwk", { crv: "Ed25519", kty: "OKP", x }, "Ed25519", false, ["verify"]);
  return crypto.subtle.verify("Ed25519", key, signature, message);
}

/** @param {any} receipt @param {{x: string}} key */
export const isSignedBy = ({ signature, ...signed }, { x }) => verifies(x, decoded(signature), bytesOf(signed));
