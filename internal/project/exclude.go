package project

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/internal/support/ascii"
	"github.com/toolform/toolform/internal/support/pathglob"
)

// Excluded reports whether a walk passes over a file or a folder: it is in the config's
// excludes, or it is a test, a story, a mock or vendored code, and the config doesn't include it.
func (p *Project) Excluded(file string) bool {
	mayBeAside := ascii.ContainsAnyOf(file, "test", "spec", "stor", "mock", "fixture", "cy", "e2e", "vendor", "third", "bower")
	if len(p.excludes) == 0 && !mayBeAside {
		return false
	}
	relative := p.root.Relative(file)
	matches := func(glob pathglob.Glob) bool { return glob.Matches(relative) }
	if slices.ContainsFunc(p.excludes, matches) {
		return true
	}
	// A folder may hold what is included.
	return mayBeAside && p.isAside(relative, file) &&
		(len(p.includes) == 0 || !slices.ContainsFunc(p.includes, matches) && !walk.IsFolder(p.files, file))
}

// isAside reports whether a file or a folder, at a path from the root, is no part of the site.
func (p *Project) isAside(relative, file string) bool {
	if ascii.ContainsAnyOf(path.Base(relative), ".test.", ".spec.", ".cy.", ".stories.", ".story.", ".mock.") {
		return true
	}
	for ; relative != "." && relative != "/" && path.Base(relative) != ".."; relative, file = path.Dir(relative), filepath.Join(file, "..") {
		switch path.Base(relative) {
		case "__tests__", "__mocks__", "__fixtures__", "storybook-static", "vendor", "third_party", "bower_components":
			return true
		// A site may have pages of tests or fixtures too, but those lie further down.
		case "test", "tests", "spec", "e2e", "cypress", "mocks", "fixtures":
			above := filepath.Join(file, "..")
			if filepath.Base(above) == "src" && path.Base(relative) != "fixtures" {
				above = filepath.Join(above, "..")
			}
			if slices.ContainsFunc(manifests, func(name string) bool { return holds(p.files, above, name) }) {
				return true
			}
		}
	}
	return false
}
