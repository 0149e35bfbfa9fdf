// Writes a zip of stored (uncompressed) files. The client has no build step, and so no packages.

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

/** @param {Uint8Array} bytes */
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);

/** Little-endian numbers of two and four bytes. @param {number} number */
const u16 = (number) => [number & 255, (number >>> 8) & 255];
/** @param {number} number */
const u32 = (number) => [...u16(number), ...u16(number >>> 16)];
/** @param {number} count */
const zeros = (count) => Array(count).fill(0);

const [LOCAL_HEADER, DIRECTORY_ENTRY, DIRECTORY_END] = [0x04034b50, 0x02014b50, 0x06054b50].map(u32);
const VERSION = u16(20);

/** @param {Record<string, string>} files text by name, which must be ASCII */
export function zip(files, now = new Date()) {
  const time = u16((now.getHours() << 11) | (now.getMinutes() << 5));
  const date = u16(((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate());
  const encoder = new TextEncoder();
  const parts = [];
  const directory = [];
  let offset = 0;
  for (const [path, text] of Object.entries(files)) {
    const [name, data] = [[...encoder.encode(path)], encoder.encode(text)];
    const sizes = [u32(data.length), u32(data.length), u16(name.length), zeros(2)];
    // The zeros are for no flags and no compression.
    const shared = [VERSION, zeros(4), time, date, u32(crc32(data)), ...sizes].flat();
    const header = new Uint8Array([LOCAL_HEADER, shared, name].flat());
    parts.push(header, data);
    directory.push(...[DIRECTORY_ENTRY, VERSION, shared, zeros(10), u32(offset), name].flat());
    offset += header.length + data.length;
  }
  const count = u16(Object.keys(files).length);
  const end = [DIRECTORY_END, zeros(4), count, count, u32(directory.length), u32(offset), zeros(2)].flat();
  return new Blob([...parts, new Uint8Array([...directory, ...end])], { type: "application/zip" });
}
