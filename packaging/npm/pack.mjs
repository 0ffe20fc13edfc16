// Packs GoReleaser's binaries for npm: one tarball for each platform, and the
// "toolform" package that picks among them.
//
// Usage: node packaging/npm/pack.mjs, from the root of the repository. The
// tarballs go to dist/npm.

import { execSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const readJSON = (file) => JSON.parse(fs.readFileSync(file, "utf8"));

if (!fs.existsSync("dist/artifacts.json")) {
  console.error("There is no dist/artifacts.json here. Run 'goreleaser release --snapshot --clean' first.");
  process.exit(2);
}
const { version } = readJSON("dist/metadata.json");
const binaries = readJSON("dist/artifacts.json").filter((artifact) => artifact.type === "Binary");
const launcher = "packaging/npm/toolform";
const manifest = readJSON(`${launcher}/package.json`);
const stage = fs.mkdtempSync(path.join(os.tmpdir(), "toolform-npm-"));
const folders = [];

// Copies from to the path "to" in a new package folder.
function stagePackage(folder, fields, from, to) {
  const root = path.join(stage, folder);
  fs.cpSync(from, path.join(root, to), { recursive: true });
  fs.copyFileSync("LICENSE", path.join(root, "LICENSE"));
  fs.writeFileSync(path.join(root, "package.json"), JSON.stringify(fields, null, 2) + "\n");
  folders.push(`./${folder}`);
}

try {
  const optionalDependencies = {};
  for (const binary of binaries) {
    const platform = binary.goos === "windows" ? "win32" : binary.goos;
    const cpu = binary.goarch === "amd64" ? "x64" : binary.goarch;
    const name = `@toolform/${platform}-${cpu}`;
    optionalDependencies[name] = version;
    const fields = {
      name,
      version,
      description: `The toolform binary for ${platform} on ${cpu}`,
      license: manifest.license,
      repository: manifest.repository,
      os: [platform],
      cpu: [cpu],
      // Yarn can't run a binary from inside its zip files.
      preferUnplugged: true,
    };
    stagePackage(`${platform}-${cpu}`, fields, binary.path, binary.name);
  }
  stagePackage("toolform", { name: manifest.name, version, ...manifest, optionalDependencies }, launcher, ".");

  execSync(`npm pack --loglevel=warn ${folders.join(" ")}`, { cwd: stage, stdio: "inherit" });
  fs.rmSync("dist/npm", { recursive: true, force: true });
  for (const tarball of fs.readdirSync(stage).filter((name) => name.endsWith(".tgz"))) {
    fs.cpSync(path.join(stage, tarball), path.join("dist/npm", tarball));
  }
} finally {
  fs.rmSync(stage, { recursive: true, force: true });
}
