// Package observed has what the browser was seen to do with a tool, as plain values that need no browser to write.
package observed

import (
	"encoding/json"

	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

// Call is what an agent's call to a form tool would do.
type Call struct {
	Browser string `json:"browser"`
	File    string `json:"file"`
	Tool    string `json:"tool"`
	// Accepted is false if the agent gets an error, which is then in Refusal.
	Accepted bool   `json:"accepted"`
	Refusal  string `json:"refusal,omitempty"`
	// UserConfirms is set if the browser only fills the form, and the user must submit it.
	UserConfirms bool `json:"userConfirms"`
	// Submitted is set if the form's submit event fired.
	Submitted  bool        `json:"submitted"`
	Violations []Violation `json:"schemaViolations"`
	Changes    []Change    `json:"changedValues"`
	Dialogs    []string    `json:"dialogs"`
	Requests   []Request   `json:"requests"`
	// Result is what the page passed to respondWith(), if it did.
	Result json.RawMessage `json:"result,omitempty"`
}

// Change is an argument that the form does not hold as it was given.
type Change struct {
	Parameter string       `json:"parameter"`
	Given     schema.Value `json:"given"`
	// Submitted is what the form holds: a string, or an array where it is none or several.
	Submitted schema.Value `json:"submitted"`
}

// Violation is a way in which a call's arguments break the tool's schema.
type Violation struct {
	// Parameter is "" where one is missing or unknown. Message then names it.
	Parameter string `json:"parameter"`
	Keyword   string `json:"keyword"`
	Message   string `json:"message"`
}

// Request is something that a page tried to send during a call.
type Request struct {
	// Kind is "navigation", "external", "fetch", "beacon", "websocket", "websocket message",
	// "connection", or the lower-case type of a resource, such as "image".
	Kind        string `json:"kind"`
	Method      string `json:"method,omitempty"`
	URL         string `json:"url"`
	ContentType string `json:"contentType,omitempty"`
	Body        string `json:"body,omitempty"`
}

// Comparison is how the form tools in the source compare with the browser's.
type Comparison struct {
	// Agreeing is the number of declared tools that the browser has exactly so.
	Agreeing    int          `json:"agreeing"`
	Differences []Difference `json:"differences"`
	Added       []Added      `json:"added"`
}

// Difference is a declared tool that the browser lacks, or has otherwise.
type Difference struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Tool   string `json:"tool"`
	// Missing is set if the browser has no form tool of the name. Details is then empty.
	Missing bool     `json:"missing"`
	Details []Detail `json:"details"`
	Cause   Cause    `json:"cause"`
	// Explanation is the cause as a clause for people.
	Explanation string `json:"explanation"`
}

// Cause is the likely reason for a difference.
type Cause string

// The causes of a difference.
const (
	CauseScript      Cause = "script"
	CauseRace        Cause = "race"
	CauseVersion     Cause = "browser-version"
	CauseSwitchedOff Cause = "switched-off"
	CauseNavigation  Cause = "navigation"
	CauseUnmodelled  Cause = "unmodelled"
)

// Added is a tool of the live page that no form of its source declares.
type Added struct {
	File string      `json:"file"`
	Tool string      `json:"tool"`
	Kind webmcp.Kind `json:"kind"`
	// Frame is the address of the frame that has the tool, or "" for the page itself.
	Frame string `json:"frame,omitempty"`
	// Script is where registerTool was called, if that is known.
	Script string `json:"script,omitempty"`
}

// Detail is one place at which a tool in the source and in the browser differ.
type Detail struct {
	// Path is the place, such as "inputSchema.properties.size.enum".
	Path string `json:"path"`
	// Static and Browser are nil where that side has nothing.
	Static  schema.Value `json:"static,omitempty"`
	Browser schema.Value `json:"browser,omitempty"`
}
