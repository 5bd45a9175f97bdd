() =>
  /**
   * @param {(...args: unknown[]) => void} callback
   * @param {unknown[]} args
   */
  function nextTick(callback, ...args) {
    queueMicrotask(() => callback(...args));
  };
