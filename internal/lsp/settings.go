package lsp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/lint"
	"github.com/toolform/toolform/webmcp"
)

// configFile is a config file as it stands on disk, or the zero value for none.
type configFile struct{ path, content, failure string }

// configFileFor finds the file that governs a document. A buffer that isn't a
// file gets that of the folder which the editor started the server in.
func configFileFor(d *document) configFile {
	file := configFile{path: project.Find(walk.Disk{}, filepath.Dir(d.path))}
	if file.path != "" {
		content, err := new(walk.Reader).ReadFile(walk.Disk{}, file.path)
		if file.content = string(content); err != nil {
			file.failure = err.Error()
		}
	}
	return file
}

// settings are what one version of a config file gives.
type settings struct {
	file configFile
	// project has the defaults if the file has a mistake.
	project *project.Project
	mistake error
}

func loadSettings(file configFile) *settings {
	loaded := &settings{file: file}
	if loaded.project, loaded.mistake = project.Load("", project.Options{File: file.path, NoFile: file.path == ""}); loaded.mistake != nil {
		loaded.project, _ = project.Load("", project.Options{NoFile: true})
	}
	return loaded
}

// check reads a document as the lint command would. Under a config with a mistake it gives
// only the page: the defaults would bring back what was turned off. So it does for an excluded file.
func (s *settings) check(d *document, task project.Task) (checked project.Page, failure *webmcp.Error) {
	// Half-typed text is the oddest input there is. A bug on it must not end the session.
	defer func() {
		if cause := recover(); cause != nil {
			checked, failure = project.Page{}, &webmcp.Error{Err: fmt.Errorf("a bug in toolform: %v", cause)}
		}
	}()
	if task.Tools, task.Lint = true, s.mistake == nil && !s.project.Excluded(d.name()); !task.Lint {
		task.Fix = nil
	}
	buffer := project.Input{Buffers: []project.File{{Path: d.name(), Content: []byte(d.Text)}}}
	result, _ := s.project.Check(context.Background(), buffer, task, func(page project.Page) { checked = page }) // Only a failure can come of a buffer.
	checked.Findings = append(checked.Findings, result.Findings...)
	slices.SortStableFunc(checked.Findings, lint.Compare)
	if len(result.Failures) > 0 && task.Lint {
		failure = result.Failures[0]
	}
	return checked, failure
}

// diagnostics are those of the config file itself.
func (s *settings) diagnostics() []diagnostic {
	if s.mistake == nil {
		return nil
	}
	if mistake, ok := errors.AsType[*webmcp.Error](s.mistake); ok && mistake.Line > 0 {
		return []diagnostic{failureOn(mistake.Line, mistake.Err.Error())}
	}
	return []diagnostic{failureOn(1, s.mistake.Error())}
}
