// Package observed has what the browser was seen to do with a tool, as plain values that need no browser to write.
package observed

import (
	"encoding/json"

	"github.com/toolform/toolform/schema"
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
