// Each check prints "ok NAME" or "FAIL NAME: WHY". An argument runs only the checks whose names match it.
export const { col, lit, DataType: T } = pf;
export const streaming = pf.config.get("execution.runtime-mode") === "streaming";

/** A time on the day that most checks use, which results then leave out. */
export const at = time => (time === null ? null : time.includes("-") ? time : `2024-01-01 ${time}`);

const text = value =>
  JSON.stringify(value, (_, v) => {
    if (typeof v === "number" && !Number.isFinite(v)) return String(v);
    if (typeof v === "string") return v.replace(/^2024-01-01T/, "").replace(/(\.000)?Z$/, "");
    return v instanceof Map ? [...v] : v;
  });

function check(name, verdict) {
  if (!new RegExp(process.argv[2] ?? "").test(name)) return;
  let problem;
  try {
    problem = verdict();
  } catch (error) {
    problem = `${error.name}: ${error.message}`;
  }
  console.log(problem ? `FAIL ${name}: ${problem.replaceAll("\n", " ").slice(0, 900)}` : `ok ${name}`);
}

export const value = (name, compute, want) =>
  check(name, () => {
    const got = text(compute());
    return got !== text(want) && `got ${got}, want ${text(want)}`;
  });

const cells = frame => frame.collect().map(Object.values);
const sorted = rows => rows.map(row => JSON.parse(text(row))).sort((a, b) => (text(a) < text(b) ? -1 : 1));

export const ordered = (name, frame, want) => value(name, () => cells(frame()), want);
export const rows = (name, frame, want) => value(name, () => sorted(cells(frame())), sorted(want));

export const refuses = (name, attempt, pattern) =>
  check(name, () => {
    try {
      attempt();
    } catch (error) {
      const said = `${error.name}: ${error.message}`;
      return !pattern.test(said) && said;
    }
    return "no error";
  });
