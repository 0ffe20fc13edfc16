"use strict";

// Starting Node takes several times as long as a typical check, so this puts
// the binary itself in the launcher's place. That suits only npm's symbolic
// links: on Windows, and under other package managers, a wrapper calls Node.

const fs = require("node:fs");
const path = require("node:path");

if (process.platform !== "win32" && process.env.npm_config_user_agent?.startsWith("npm/")) {
  const launcher = path.join(__dirname, "bin", "toolform");
  const link = `${launcher}.native`;
  try {
    fs.linkSync(require("./binary.js")(), link);
    fs.renameSync(link, launcher);
  } catch {
    // The launcher stays. It works without the link, and explains a missing binary.
  } finally {
    // Renaming onto the same file, as on a rebuild, leaves both names.
    fs.rmSync(link, { force: true });
  }
}
