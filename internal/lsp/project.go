package lsp

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/toolform/toolform/compiler"
	config "github.com/toolform/toolform/internal/project"
	"github.com/toolform/toolform/internal/project/walk"
	"github.com/toolform/toolform/lint"
)

// configFile is a config file as it stands on disk, or the zero value for none.
type configFile struct{ path, content, failure string }

// configFileFor finds the file that governs a document. A buffer that isn't a
// file gets that of the folder which the editor started the server in.
func configFileFor(d *document) configFile {
	file := configFile{path: config.Find(filepath.Dir(d.path))}
	if file.path != "" {
		content, err := new(walk.Reader).ReadFile(file.path)
		if file.content = string(content); err != nil {
			file.failure = err.Error()
		}
	}
	return file
}

// project is the settings that one version of a config file gives.
type project struct {
	file configFile
	// settings are nil if the file has a mistake.
	settings *config.Project
	mistake  error
}

func loadProject(file configFile) *project {
	settings, err := config.Load("", config.Options{File: file.path, NoFile: file.path == ""})
	return &project{file, settings, err}
}

// check reads a document as the lint command would. Under a config with a
// mistake it gives no findings: the defaults would bring back what was turned off.
func (p *project) check(name string, content []byte) (page *compiler.Page, findings []lint.Finding, err error) {
	// Half-typed text is the oddest input there is. A bug on it must not end the session.
	defer func() {
		if cause := recover(); cause != nil {
			page, findings, err = nil, nil, fmt.Errorf("a bug in toolform: %v", cause)
		}
	}()
	if p.settings == nil {
		page, _ = compiler.Compile(name, content, compiler.Options{}) // The config's mistake is the one to show.
		return page, nil, nil
	}
	page, findings, err = p.settings.Check(name, content)
	if p.settings.Excluded(name) {
		return page, nil, nil
	}
	return page, findings, err
}

// diagnostics are those of the config file itself.
func (p *project) diagnostics() []diagnostic {
	if p.mistake == nil {
		return nil
	}
	if mistake, ok := errors.AsType[*config.Error](p.mistake); ok {
		return []diagnostic{failureOn(mistake.Line-1, mistake.Message)}
	}
	return []diagnostic{failureOn(0, p.mistake.Error())}
}
