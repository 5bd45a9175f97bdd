// Stands for an npm package: CommonJS, with state of its own and a branch for Node.
var words, wait = typeof setTimeout === "function" ? setTimeout : null;
exports.settings = { separator: "-" };
exports.slug = function (text) {
  if (typeof Buffer !== "undefined" && Buffer.isBuffer(text) || !text) wait(function () {});
  if (process.env.NODE_ENV === "never") return "";
  words = words || /\s+/g;
  return text.toLowerCase().replace(words, exports.settings.separator);
};
exports.once = function (func) {
  var done = false, value;
  return function () {
    if (!done) value = func(), done = true;
    return value;
  };
};
