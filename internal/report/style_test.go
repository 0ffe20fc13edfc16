package report

import "testing"

func TestPrintableLeavesOnlyText(t *testing.T) {
	for text, want := range map[string]string{
		"plain 日本 👩\u200d💻":             "plain 日本 👩\u200d💻",
		"\x1b[2J\r\n\u009b":             `\x1b[2J\r\n\u009b`,
		"a\u202eb\U000e0041":            `a\u202eb\U000e0041`,
		"bad\xffbyte":                   "bad\uFFFDbyte",
		"  ::add-mask::x":               `  \x3a:add-mask::x`,
		"##vso[task.complete] ##VSO[a]": `##vso\x5btask.complete] ##VSO\x5ba]`,
		"a::b ##[error]planted":         `a::b ##\x5berror]planted`,
	} {
		if got := Printable(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
