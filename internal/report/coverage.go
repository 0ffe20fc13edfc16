package report

import (
	"fmt"

	"github.com/toolform/toolform/lint"
)

// coverageCounts is a run's coverage as JSON and SARIF have it.
type coverageCounts struct {
	Tools      int `json:"tools"`
	PartlySeen int `json:"partlySeen"`
	Unread     int `json:"unread"`
}

func countsOf(coverage lint.Coverage) coverageCounts {
	return coverageCounts{coverage.Tools, coverage.PartlySeen, len(coverage.Unread)}
}

// gaps is what follows the number of tools in a summary, such as ", 3 only partly seen". It is "" if all was seen.
func (c coverageCounts) gaps() string {
	text := ""
	if c.PartlySeen > 0 {
		text = fmt.Sprintf(", %d only partly seen", c.PartlySeen)
	}
	if c.Unread > 0 {
		text += fmt.Sprintf(", and %d more that couldn't be read", c.Unread)
	}
	return text
}

// checked says how much a lint run covered.
func checked(result Findings) string {
	return fmt.Sprintf("Checked %s and %s%s", Count(result.Files, "file"), Count(result.Coverage.Tools, "tool"), countsOf(result.Coverage).gaps())
}

// whyUnseen is the sentence, with a space before it, on how to learn what a lint run didn't see; or "".
func whyUnseen(result Findings) string {
	if result.Coverage.Complete() {
		return ""
	}
	return " 'toolform schema' shows what wasn't seen, and why."
}
