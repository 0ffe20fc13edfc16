package browser

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// ErrNotFound says that no browser is installed where toolform looks.
var ErrNotFound = errors.New("no Chromium, Chrome or Edge found on PATH or in the usual places; install one, or name it with --browser-path")

// PathVariable is the environment variable that names the browser to run.
const PathVariable = "TOOLFORM_BROWSER"

// Find returns the browsers to try, in order: the one that path or PathVariable
// names, else all on PATH or in the usual install places.
func Find(path string) ([]string, error) {
	if path = cmp.Or(path, os.Getenv(PathVariable)); path != "" {
		found, err := exec.LookPath(path)
		if err != nil {
			return nil, fmt.Errorf("cannot run the browser %s: %w", path, errors.Unwrap(err))
		}
		found, err = filepath.Abs(found)
		return []string{found}, err
	}
	var installed []string
	// One browser often has several names. A link is run as it is, since snap goes by its name.
	seen := map[string]bool{}
	for _, candidate := range candidates() {
		found, err := exec.LookPath(candidate)
		if target, _ := filepath.EvalSymlinks(found); err == nil && !seen[target] {
			installed, seen[target] = append(installed, found), true
		}
	}
	if installed == nil {
		return nil, ErrNotFound
	}
	return installed, nil
}

func candidates() []string {
	names := []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "google-chrome-beta",
		"google-chrome-unstable", "chrome", "microsoft-edge", "msedge",
	}
	switch runtime.GOOS {
	case "darwin":
		for _, app := range []string{"Chromium", "Google Chrome", "Google Chrome Beta", "Google Chrome Canary", "Microsoft Edge"} {
			inside := filepath.Join("Applications", app+".app", "Contents", "MacOS", app)
			names = append(names, filepath.Join("/", inside), filepath.Join(os.Getenv("HOME"), inside))
		}
	case "windows":
		for _, program := range []string{
			`Chromium\Application\chrome.exe`, `Google\Chrome\Application\chrome.exe`,
			`Google\Chrome SxS\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`,
		} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if folder := os.Getenv(variable); folder != "" {
					names = append(names, filepath.Join(folder, program))
				}
			}
		}
	default:
		names = append(names, "/opt/google/chrome/chrome", "/snap/bin/chromium")
	}
	return names
}
