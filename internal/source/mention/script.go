package mention

import (
	"strings"

	"github.com/toolform/toolform/internal/support/ascii"
)

// API is the property of the document by which scripts reach WebMCP.
const API = "modelContext"

// OfRegisterTool reports whether code has the words that a registration needs.
func OfRegisterTool(code string) bool {
	// The second is for helpers such as getModelContext().
	return (strings.Contains(code, API) || strings.Contains(code, "ModelContext(")) && strings.Contains(code, "registerTool")
}

// OfAPI reports whether code has the words of some use of the API.
func OfAPI(code string) bool {
	switch {
	case OfRegisterTool(code):
		return true
	case strings.Contains(code, API):
		return ascii.ContainsAnyOf(code, "navigator", "document", "provideContext")
	}
	for at := range Word(code, "tool") {
		if before := code[:at]; len(before) > 0 && strings.HasSuffix(before[:at-1], "Listener(") && IsToolEvent(code[at:]) {
			return true
		}
	}
	return false
}

// IsToolEvent reports whether text starts like the name of an event that calls of tools cause.
func IsToolEvent(text string) bool {
	return ascii.HasAnyPrefix(text, "toolactivated", "toolcancel")
}

// OfCancelledSubmit reports whether code has the words of a handler that cancels a submission.
func OfCancelledSubmit(code string) bool {
	if !strings.Contains(code, "Default(") {
		return false
	}
	for at := range Word(code, "submit") {
		if rest := code[at+len("submit"):]; ascii.HasAnyPrefix(rest, `",`, "',") || strings.HasSuffix(code[:at], ".on") {
			return true
		}
	}
	return false
}

// OfLibrary reports whether code names WebMCP itself, as the packages and hooks that register
// tools do. Prose does so too, and so it is asked only of code.
func OfLibrary(code string) bool {
	for at := range Word(code, "mcp") {
		before := strings.TrimSuffix(code[:at], "-")
		if len(before) >= len("web") && ascii.HasPrefixFold(before[len(before)-len("web"):], "web") || strings.HasPrefix(code[at:], "mcp-b/") {
			return true
		}
	}
	return false
}

// OfRegistering reports whether code may register a tool without naming the API: through a library, or on what it is given.
func OfRegistering(code string) bool {
	return OfLibrary(code) || registerTool.inText(code)
}

var registerTool = NewWords("registerTool")

// RegisteringIn is [OfRegistering] for content in any ASCII-compatible encoding.
func RegisteringIn(content []byte) bool { return OfRegistering(view(content)) }
