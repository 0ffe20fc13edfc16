"use strict";

// Returns the path of this platform's binary, or throws an error that says what to do.
module.exports = function binary() {
  const name = `@toolform/${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/toolform${process.platform === "win32" ? ".exe" : ""}`);
  } catch (cause) {
    const advice = require("./package.json").optionalDependencies[name]
      ? `the package ${name} is missing; install again on this platform, with optional dependencies`
      : `there is no npm build for ${process.platform} on ${process.arch}; build toolform with Go`;
    throw new Error(advice, { cause });
  }
};
