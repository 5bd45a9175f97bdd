/** @param {{ encode(text: string): ArrayBuffer }} go */
go =>
  class TextEncoder {
    encoding = "utf-8";

    encode(text = "") {
      return new Uint8Array(go.encode(String(text)));
    }
  };
