package browser

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/toolform/toolform/schema"
)

//go:embed given.js
var recorder string

// recorderURL names the recorder in stack traces.
const recorderURL = "toolform:recorder"

// startRecording has each document that the tab loads note its calls of registerTool.
func (t *Tab) startRecording(ctx context.Context) error {
	_, err := send(ctx, t, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
		Source: recorder + "//# sourceURL=" + recorderURL,
	})
	return err
}

// addGiven asks a frame's recorder about its script tools.
func (t *Tab) addGiven(ctx context.Context, frame cdp.FrameID, tools []Tool) error {
	if !slices.ContainsFunc(tools, func(tool Tool) bool { return tool.Script != nil }) {
		return nil
	}
	const function = `function () {
		let answer = '{}';
		addEventListener('toolform-given', event => { answer = event.detail }, {once: true});
		dispatchEvent(new Event('toolform-ask'));
		return answer;
	}`
	var answer string
	if err := t.run(ctx, script{frame: frame, function: function}, &answer); err != nil {
		return err
	}
	var byName map[string]struct {
		ExposedTo    []string
		OutputSchema schema.Object
	}
	if err := json.Unmarshal([]byte(answer), &byName); err != nil {
		return err
	}
	for i, tool := range tools {
		if given, seen := byName[tool.Name]; seen && tool.Script != nil {
			tools[i].CallSeen, tools[i].ExposedTo, tools[i].OutputSchema = true, given.ExposedTo, given.OutputSchema
		}
	}
	return nil
}
