() =>
  /** @param {() => void} callback */
  function queueMicrotask(callback) {
    if (typeof callback !== "function") throw new TypeError("queueMicrotask takes a function");
    Promise.resolve().then(() => callback());
  };
