package lsp

import (
	"errors"
	"path/filepath"

	"github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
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
