// Package installed tells which version of an npm package a project uses, from its package.json and its lock file.
package installed

import (
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/toolform/toolform/internal/source"
	"github.com/toolform/toolform/internal/syntax/data"
)

// Version is a major and a minor version as one number, so that later ones are greater.
type Version int

// Minors is more than the minor versions of any major one.
const Minors = 10_000

// V returns the version major.minor.
func V(major, minor int) Version { return Version(major*Minors + minor) }

// Range is the versions that may be installed, both ends included.
type Range struct{ Lowest, Highest Version }

// Any is the range of a package of which nothing is known.
var Any = Range{0, math.MaxInt32}

// AtLeast reports whether the installed version is v or later, and whether that is known.
func (r Range) AtLeast(v Version) (is, known bool) {
	return r.Lowest >= v, r.Lowest >= v || r.Highest < v
}

// Overlaps reports whether a version is in both ranges.
func (r Range) Overlaps(other Range) bool {
	return r.Lowest <= other.Highest && other.Lowest <= r.Highest
}

// Within returns those of the versions that are among the bounds or, if none is, the bounds.
func (r Range) Within(bounds Range) Range {
	if !r.Overlaps(bounds) {
		return bounds
	}
	return Range{max(r.Lowest, bounds.Lowest), min(r.Highest, bounds.Highest)}
}

// Of returns the versions of a package that the file at a path may import.
func Of(project *source.Project, from, name string) Range {
	declared := Any
	for folder := range source.Folders(from) {
		if wanted, isListed := dependency(project, folder, name); isListed {
			declared = parseRange(wanted)
			break
		}
	}
	folder := project.Nearest(from, lockFiles...)
	if folder == "" || declared.Lowest == declared.Highest {
		return declared
	}
	// Other packages may need other versions, which the lock file lists too.
	locked := Range{Any.Highest, 0}
	for _, lock := range lockFiles {
		if file := project.File(path.Join(folder, lock)); file != nil {
			for _, v := range source.Derive(project, file.Path+"\x00"+name, func() []Version { return lockedVersions(file.Text, name) }) {
				if declared.Lowest <= v && v <= declared.Highest {
					locked = Range{min(locked.Lowest, v), max(locked.Highest, v)}
				}
			}
		}
	}
	if locked.Lowest > locked.Highest {
		return declared
	}
	return locked
}

// Declares reports whether a package.json around the file at a path lists a package.
func Declares(project *source.Project, from, name string) bool {
	for folder := range source.Folders(from) {
		if _, isListed := dependency(project, folder, name); isListed {
			return true
		}
	}
	return false
}

func dependency(project *source.Project, folder, name string) (wanted string, isListed bool) {
	manifest := data.Read(project, path.Join(folder, "package.json"))
	for _, key := range []string{"dependencies", "devDependencies", "peerDependencies"} {
		if list := manifest.Field(key); list != nil && list.Value.Field(name) != nil {
			return list.Value.Field(name).Value.Text, true
		}
	}
	return "", false
}

var simpleRange = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\^|~|>=|=|)\s*v?(\d{1,4})(?:\.(\d{1,4})|\.[x*])?(?:\.[\w*.+-]+)?$`)
})

// parseRange reads the usual ranges of npm. Any other, such as a tag or an address, allows every version.
func parseRange(text string) Range {
	all := Range{Any.Highest, 0}
	for alternative := range strings.SplitSeq(text, "||") {
		match := simpleRange().FindStringSubmatch(strings.TrimSpace(alternative))
		if match == nil {
			return Any
		}
		lowest := versionOf(match[2], match[3])
		highest := lowest
		switch operator := match[1]; {
		case operator == ">=":
			highest = Any.Highest
		case match[3] == "" || operator == "^" && lowest >= Minors:
			highest = versionOf(match[2], "") + Minors - 1
		}
		all = Range{min(all.Lowest, lowest), max(all.Highest, highest)}
	}
	return all
}

// versionOf takes digits, or "" for 0.
func versionOf(major, minor string) Version {
	first, _ := strconv.Atoi(major)
	second, _ := strconv.Atoi(minor)
	return V(first, second)
}

var lockFiles = []string{"package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock"}

// lockEntry matches what follows a package's name where a lock file gives its version: that of npm, of Yarn, or of pnpm and Bun.
var lockEntry = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:": \{\s*"version": "|@[^\n]*:\r?\n\s+version:? "?|@)(\d{1,4})\.(\d{1,4})\.`)
})

// lockedVersions searches the text of a lock file, which is far quicker than parsing its megabytes.
func lockedVersions(text, name string) (versions []Version) {
	for {
		before, after, found := strings.Cut(text, name)
		if !found {
			return versions
		}
		// The name may be the end of another, as in "@hono/zod".
		before = strings.TrimSuffix(strings.TrimSuffix(before, "/"), "node_modules")
		if strings.TrimRight(before, " \n\"'/") != before {
			if match := lockEntry().FindStringSubmatch(after); match != nil {
				versions = append(versions, versionOf(match[1], match[2]))
			}
		}
		text = after
	}
}
