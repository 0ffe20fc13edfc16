// Package inputformat has the "format" that Chromium writes for each type of input, and its meaning in words.
package inputformat

// Precision is the smallest unit that a time has.
type Precision uint8

// The precisions. A type without a time has Minutes.
const (
	Minutes Precision = iota
	Seconds
	Milliseconds
)

const (
	month        = `^[0-9]{4}-(0[1-9]|1[0-2])`
	day          = month + `-[0-9]{2}T`
	minutes      = `([01][0-9]|2[0-3]):[0-5][0-9]`
	seconds      = minutes + `(:[0-5][0-9])?`
	milliseconds = minutes + `(:[0-5][0-9](\.[0-9]{1,3})?)?`
)

var formats = [...]struct {
	inputType     string
	precision     Precision
	format, words string
}{
	{"date", Minutes, "date", "date as YYYY-MM-DD"},
	{"month", Minutes, month + "$", "month as YYYY-MM"},
	{"week", Minutes, `^[0-9]{4}-W(0[1-9]|[1-4][0-9]|5[0-3])$`, "week as YYYY-Www"},
	{"color", Minutes, `^#[0-9a-zA-Z]{6}$`, "colour as #rrggbb"},
	{"time", Minutes, "^" + minutes + "$", "time as HH:MM"},
	{"time", Seconds, "^" + seconds + "$", "time as HH:MM[:SS]"},
	{"time", Milliseconds, "^" + milliseconds + "$", "time as HH:MM[:SS[.sss]]"},
	{"datetime-local", Minutes, day + minutes + "$", "date and time as YYYY-MM-DDTHH:MM"},
	{"datetime-local", Seconds, day + seconds + "$", "date and time as YYYY-MM-DDTHH:MM[:SS]"},
	{"datetime-local", Milliseconds, day + milliseconds + "$", "date and time as YYYY-MM-DDTHH:MM[:SS[.sss]]"},
}

// Of returns the format of an input type, or "" if it has none.
func Of(inputType string, precision Precision) string {
	for _, f := range &formats {
		if f.inputType == inputType && f.precision == precision {
			return f.format
		}
	}
	return ""
}

// Describe puts a format in words. One that no input has is given as it is.
func Describe(format string) string {
	for _, f := range &formats {
		if f.format == format {
			return f.words
		}
	}
	return "format " + format
}
