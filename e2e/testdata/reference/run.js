// Runs examples to their end: an expression on the sample rows, and a frame as a query.
// This text follows the preludes and `examples`, an object of each example's text to a function that runs it.

/** The frame that computes expressions, by the verb that takes them. */
function computing(verb, expressions) {
  return df[verb](Object.fromEntries(expressions.map((e, i) => [`c${i}`, e])));
}

/** Says which verb takes an expression under a name, if any does. */
function verbFor(expression) {
  return ["with_columns", "agg"].find(verb => {
    try {
      return computing(verb, [expression]);
    } catch {
      return false;
    }
  });
}

/** Runs what the embedded engine can, and prints the rest. Any other error fails the run. */
function runEmbedded() {
  const rest = [];
  for (const [text, example] of Object.entries(examples)) {
    try {
      const value = example();
      if (value instanceof pf.Expression) df[verbFor(value) ?? "select"](value).collect();
      if (value instanceof pf.DataFrame) value.collect();
    } catch (error) {
      if (/use --engine auto or flink/.test(error.message)) rest.push(text);
      else fail(text, error);
    }
  }
  console.log(JSON.stringify(rest));
}

/** Puts the expressions in two queries, and those and all frames in one more job. */
function runOnFlink() {
  const expressions = { with_columns: [], agg: [] };
  const frames = [];
  for (const [text, example] of Object.entries(examples)) {
    try {
      const value = example();
      const verb = value instanceof pf.Expression && verbFor(value);
      if (text.includes("current_watermark")) watermarked().select(value).take(1);
      else if (verb) expressions[verb].push(value);
      else if (value instanceof pf.Expression) frames.push(df.select(value));
      else if (value instanceof pf.DataFrame) frames.push(value);
    } catch (error) {
      fail(text, error);
    }
  }
  for (const [verb, list] of Object.entries(expressions)) computing(verb, list).collect();
  for (const frame of frames) frame.write_generic("blackhole", { options: {}, statement_set: staged });
  staged.execute().wait();
}

function watermarked() {
  return pf.read_generic("datagen", { schema: { at: T.timestamp(3) }, watermark: ["at", "`at`"], options: { "rows-per-second": "100" } });
}

function fail(text, error) {
  console.error(`${text}\n  ${error}`);
  process.exitCode = 1;
}
