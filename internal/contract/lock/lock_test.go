package lock_test

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/toolform/toolform/internal/contract/lock"
	"github.com/toolform/toolform/webmcp"
)

func versionOne(t *testing.T) []byte {
	t.Helper()
	content, err := os.ReadFile("../../../fixtures/lock/version-1.json")
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestAFileOpensHoweverItWasSaved(t *testing.T) {
	want := versionOne(t)
	crlf := bytes.ReplaceAll(want, []byte("\n"), []byte("\r\n"))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(crlf)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{
		"as written": want, "CRLF": crlf, "BOM": append([]byte("\uFEFF"), crlf...), "UTF-16": utf16,
		"an unknown key": bytes.Replace(want, []byte("{"), []byte(`{"$comment": "a, b",`), 1),
	} {
		tools, err := lock.Decode(content)
		if err != nil || !lock.Resembles(content) {
			t.Fatalf("%s: error %v, resembles %v", name, err, lock.Resembles(content))
		}
		slices.Reverse(tools)
		if got, _ := lock.Encode(lock.Distinct(append(tools, tools...))); !bytes.Equal(got, want) {
			t.Errorf("%s is written again as:\n%s", name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for content, want := range map[string]string{
		" \n":                           "is empty",
		"{\n\"version\": 1,\n\"tools\"": "line 3: not valid JSON",
		`[]`:                            "not a lock file",
		`{"tools": []}`:                 "not a lock file",
		`{"version": 1}`:                "not a lock file",
		`{"version": 1, "tools": 7}`:    "damaged",
		`{"version": 1, "tools": [{"name": "a", "kind": "form"}]}`: `tool 1 ("a") needs`,
		`{"tools": {}, "version": 3}`:                              "has version 3",
		"{\"version\": 2,\n<<<<<<< a\n\"inputSchema\"":             "has version 2",
	} {
		if _, err := lock.Decode([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	conflict := append([]byte("<<<<<<< ours\r\n"), versionOne(t)...)
	if _, err := lock.Decode(conflict); !errors.Is(err, lock.ErrConflict) || !lock.Resembles(conflict) {
		t.Errorf("a conflict gives %v", err)
	}
}

func TestPagesDoNotResembleLockFiles(t *testing.T) {
	for _, page := range []string{"", "<form>", `{{ define "main" }}`, `{% extends "base" %}`, "<<<<<<< ours\n<form>"} {
		if lock.Resembles([]byte(page)) {
			t.Errorf("%q is taken for a lock file", page)
		}
	}
}

// Lock files hold these names, so they can't change.
func TestNamesOfUnknownParts(t *testing.T) {
	for part, name := range map[webmcp.Part]string{
		webmcp.PartPresence: "presence", webmcp.PartDescription: "description", webmcp.PartName: "name",
		webmcp.PartTitle: "title", webmcp.PartAutosubmit: "autosubmit", webmcp.PartParameters: "parameters",
		webmcp.PartType: "type", webmcp.PartRequired: "required", webmcp.PartConstraints: "constraints",
		webmcp.PartChoices: "choices", webmcp.PartChoiceTitles: "choice titles",
	} {
		if part.String() != name {
			t.Errorf("%q is now called %q", name, part)
		}
	}
}
