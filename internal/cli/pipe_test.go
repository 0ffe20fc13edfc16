package cli_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestAClosedPipeIsAWriteError(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "toolform", "schema", "../../fixtures/site")
	cmd.Stdout, cmd.Stderr = writer, &stderr
	err = cmd.Run()
	if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "writing the output") {
		t.Errorf("got %v, %q", err, &stderr)
	}
}
