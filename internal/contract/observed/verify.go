package observed

import (
	"github.com/toolform/toolform/schema"
	"github.com/toolform/toolform/webmcp"
)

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
