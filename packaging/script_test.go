package packaging_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestEndToEnd runs each script in fixtures/packaging. A script finds:
//
//	$REPOSITORY  a git repository with the working tree as its one commit, $COMMIT
//	$BUILT       a folder with toolform built from it, which isn't on the PATH
//	$PAGES       a folder with sound.html, faulty.html and fixable.html
func TestEndToEnd(t *testing.T) {
	if os.Getenv("TOOLFORM_TEST_E2E") != "1" {
		t.Skip("these checks build and install packages for minutes; set TOOLFORM_TEST_E2E=1 to run them")
	}
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("these checks need git and a Unix shell")
	}
	root, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	snapshot, built := t.TempDir(), t.TempDir()
	goEnv := strings.Split(run(t, "go", "env", "GOCACHE", "GOMODCACHE", "GOROOT"), "\n")
	run(t, "go", "-C", root, "mod", "download")
	run(t, "go", "-C", root, "build", "-o", built, "./cmd/toolform")
	run(t, "git", "init", "-q", snapshot)
	run(t, "git", "-C", snapshot, "--work-tree", root, "add", "--all")
	run(t, "git", "-C", snapshot, "commit", "-qm", "Take a snapshot")

	variables := append(gitSettings(),
		"REPOSITORY="+snapshot, "COMMIT="+run(t, "git", "-C", snapshot, "rev-parse", "HEAD"), "BUILT="+built,
		"PAGES="+filepath.Join(root, "fixtures/packaging/pages"), "HOSTOS="+runtime.GOOS, "HOSTARCH="+runtime.GOARCH,
		// Modules come from the cache that the download above filled, not from the network.
		"GOCACHE="+goEnv[0], "GOMODCACHE="+goEnv[1], "GOPROXY=off", "GOSUMDB=off",
		"PATH="+filepath.Join(goEnv[2], "bin")+":"+os.Getenv("PATH"), "npm_config_update_notifier=false",
	)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(root, "fixtures/packaging"),
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Vars = append(append(env.Vars, variables...), "HOME="+home)
			return os.Mkdir(home, 0o755)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"recipe": writeRecipe, "action-as-workflow": actionAsWorkflow, "action-script": actionScript,
		},
	})
}

func gitSettings() []string {
	return []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Env, command.Stderr = append(os.Environ(), gitSettings()...), t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	return strings.TrimSpace(string(out))
}

// writeRecipe runs "recipe PAGE START FILE [OLD NEW]...". It copies a code
// block of the manual to a file, with the changes that a reader would make.
func writeRecipe(ts *testscript.TestScript, _ bool, args []string) {
	write(ts, args[2], strings.NewReplacer(args[3:]...).Replace(recipe(ts, args[0], args[1])))
}

func write(ts *testscript.TestScript, name, text string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(name)), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
}
