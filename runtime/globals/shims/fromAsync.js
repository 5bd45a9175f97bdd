() =>
  /**
   * @param {any} items
   * @param {(item: unknown, index: number) => unknown} [map]
   * @returns {Promise<unknown[]>}
   */
  async function fromAsync(items, map = item => item) {
    const result = [];
    const iterable = items[Symbol.asyncIterator] || items[Symbol.iterator] ? items : Array.from(items);
    for await (const item of iterable) result.push(await map(item, result.length));
    return result;
  };
