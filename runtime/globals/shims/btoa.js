() =>
  /** @param {string} text */
  function btoa(text) {
    if (/[^\0-\xff]/.test(text)) throw new TypeError("btoa takes Latin-1 text: use new TextEncoder().encode(text).toBase64()");
    return Uint8Array.from(String(text), character => character.charCodeAt(0)).toBase64();
  };
