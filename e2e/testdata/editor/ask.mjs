// Asks TypeScript's language service what an editor would show in a project.
// Usage: node ask.mjs DIR. Standard input is a JSON array of { file, text }, with ‸ in each text for the cursor.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript-6";

const dir = process.argv[2];
const config = ts.parseJsonConfigFileContent(ts.readConfigFile(join(dir, "tsconfig.json"), ts.sys.readFile).config, ts.sys, dir);
let open = { path: "", text: "", version: 0 };
const read = path => (path === open.path ? open.text : ts.sys.readFile(path));

const service = ts.createLanguageService({
  ...ts.sys,
  useCaseSensitiveFileNames: () => true,
  readFile: read,
  getCurrentDirectory: () => dir,
  getCompilationSettings: () => config.options,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getScriptFileNames: () => [...config.fileNames, open.path],
  getScriptVersion: path => (path === open.path ? String(open.version) : "0"),
  getScriptSnapshot: path => (read(path) === undefined ? undefined : ts.ScriptSnapshot.fromString(read(path))),
});

const answers = JSON.parse(readFileSync(0, "utf8")).map(({ file, text }) => {
  const cursor = text.indexOf("‸");
  open = { path: join(dir, file), text: text.replace("‸", ""), version: open.version + 1 };
  const info = service.getQuickInfoAtPosition(open.path, cursor);
  const completions = service.getCompletionsAtPosition(open.path, cursor, {})?.entries ?? [];
  return {
    hover: ts.displayPartsToString(info?.displayParts).replace(/\s+/g, " "),
    doc: ts.displayPartsToString(info?.documentation),
    example: ts.displayPartsToString(info?.tags?.find(tag => tag.name === "example")?.text),
    // In a .js file, every word of the file is also offered, as a "warning".
    completions: completions.filter(entry => entry.kind !== "warning").map(entry => entry.name).sort(),
  };
});
console.log(JSON.stringify(answers));
