() =>
  /** @param {string} encoded */
  function atob(encoded) {
    return Array.from(Uint8Array.fromBase64(String(encoded)), byte => String.fromCharCode(byte)).join("");
  };
