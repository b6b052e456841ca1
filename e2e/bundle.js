// @ts-check

// Prints how a client starts the server of an unpacked bundle, as the bundle
// format's own library works it out: {"command": "...", "args": [...], "env": {...}}.
//
//   node bundle.js FOLDER SETTINGS
//
// SETTINGS is what the user filled in, as JSON: {"PAY_KEY": "..."}.

import { readFileSync } from "node:fs";
import path from "node:path";
import { getMcpConfigForManifest } from "@anthropic-ai/mcpb";

const [folder, settings] = process.argv.slice(2);
if (!folder || !settings) {
  console.error("usage: node bundle.js FOLDER SETTINGS");
  process.exit(2);
}
const launch = await getMcpConfigForManifest({
  manifest: JSON.parse(readFileSync(path.join(folder, "manifest.json"), "utf8")),
  extensionPath: folder,
  systemDirs: {},
  userConfig: JSON.parse(settings),
  pathSeparator: path.sep,
});
console.log(JSON.stringify(launch));
