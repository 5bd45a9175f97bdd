/** @param {{ decode(bytes: Uint8Array): [text: string, valid: boolean] }} go */
go =>
  class TextDecoder {
    constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
      if (!/^utf-?8$/i.test(label)) throw new RangeError(`TextDecoder reads UTF-8 only, not ${label}`);
      this.encoding = "utf-8";
      this.fatal = fatal;
      this.ignoreBOM = ignoreBOM;
    }

    /** @param {ArrayBuffer | ArrayBufferView} input */
    decode(input = new Uint8Array(), { stream = false } = {}) {
      if (stream) throw new TypeError("TextDecoder cannot stream: decode all the bytes at once");
      const isView = ArrayBuffer.isView(input);
      if (!isView && !(input instanceof ArrayBuffer)) throw new TypeError("decode takes an ArrayBuffer or a Uint8Array");
      const [text, valid] = go.decode(isView ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input));
      if (this.fatal && !valid) throw new TypeError("the bytes are not valid UTF-8");
      return this.ignoreBOM ? text : text.replace(/^\ufeff/, "");
    }
  };
