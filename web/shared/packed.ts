// Files that travel inside the page, deflated and in base64.
import type { Bytes } from "./core";

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** The file in the element of this id. */
export async function unpack(id: string): Promise<Bytes> {
  const packed = new Response(fromBase64(document.getElementById(id)?.textContent ?? ""));
  const stream = packed.body?.pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
