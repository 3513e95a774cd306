// The address holds the maze and the choices. A drawn maze is its saved text, deflated.
/* global CompressionStream, DecompressionStream, shown */
/* exported requireReadable, packed, unpacked, readAddress, writeAddress, longestAddress */
'use strict';

/** Every browser keeps an address of this length. */
const longestAddress = 200000;
const longestChoice = 2000;
/** This holds the largest maze with a real cost in each cell. */
const longestText = 8000000;

function requireReadable(length) {
  if (length > longestText)
    throw new Error(`its text is past the limit of ${shown(longestText)} characters`);
}

async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream('deflate'));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '');
}

async function unpacked(code) {
  const parts = [];
  let length = 0;
  try {
    const base64 = code.replace(/-/g, '+').replace(/_/g, '/');
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const reader =
        new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
    // A short address could unpack to gigabytes.
    for (let part; length <= longestText && !(part = await reader.read()).done;) {
      parts.push(part.value);
      length += part.value.length;
    }
    reader.cancel();
  } catch (error) {
    throw new Error('its maze is damaged, as when a link is cut short');
  }
  requireReadable(length);
  return new Blob(parts).text();
}

/** Gives the values after the # of a link. Each must have one of these names. */
function readAddress(link, names) {
  const hash = link.slice(link.indexOf('#') + 1).trim();
  if (hash.length > longestAddress)
    throw new Error(`it is past the limit of ${shown(longestAddress)} characters`);
  const values = {};
  // In an id, a plus is not a space.
  for (const [name, value] of new URLSearchParams(hash.replace(/\+/g, '%2B'))) {
    if (!names.includes(name))
      throw new Error(`it has '${name.slice(0, 40)}', which is not one of ${names.join(', ')}`);
    if (value.length > longestChoice && name !== 'maze' && name !== 'drawn')
      throw new Error(`its ${name} is past the limit of ${shown(longestChoice)} characters`);
    if (name in values) throw new Error(`it gives ${name} twice`);
    values[name] = value;
  }
  return values;
}

/** A generated maze that takes the place of a drawn one leaves that one to the Back button. */
function writeAddress(values) {
  const readable = (value) =>
      encodeURIComponent(value).replace(/%(2C|2F|3A|3D)/g, decodeURIComponent);
  const parts = Object.entries(values).map(([name, value]) => `${name}=${readable(value)}`);
  const leavesDrawing = location.hash.startsWith('#drawn=') && !('drawn' in values);
  history[leavesDrawing ? 'pushState' : 'replaceState'](null, '', `#${parts.join('&')}`);
}
