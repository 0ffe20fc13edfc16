package schema

import (
	"encoding/json"
	"strconv"
)

// Format returns value as compact JSON, as JavaScript's JSON.stringify writes it.
func Format(value Value) string { return string(value.appendJSON(nil)) }

// MarshalJSON writes the object with its keys in order.
func (o Object) MarshalJSON() ([]byte, error) { return o.appendJSON(nil), nil }

// MarshalJSON writes the array.
func (a Array) MarshalJSON() ([]byte, error) { return a.appendJSON(nil), nil }

// MarshalJSON writes null.
func (n Null) MarshalJSON() ([]byte, error) { return n.appendJSON(nil), nil }

func (o Object) appendJSON(out []byte) []byte {
	out = append(out, '{')
	for i, member := range o {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(String(member.Key).appendJSON(out), ':')
		out = member.Value.appendJSON(out)
	}
	return append(out, '}')
}

func (a Array) appendJSON(out []byte) []byte {
	out = append(out, '[')
	for i, item := range a {
		if i > 0 {
			out = append(out, ',')
		}
		out = item.appendJSON(out)
	}
	return append(out, ']')
}

// appendJSON escapes only what JSON.stringify does; encoding/json also escapes
// markup characters and line separators.
func (s String) appendJSON(out []byte) []byte {
	const hex = "0123456789abcdef"
	out = append(out, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c >= ' ':
			out = append(out, c)
		case c >= '\b' && c <= '\r' && c != '\v':
			out = append(out, '\\', "btnvfr"[c-'\b'])
		default:
			out = append(out, '\\', 'u', '0', '0', hex[c>>4], hex[c&0xf])
		}
	}
	return append(out, '"')
}

// appendJSON relies on encoding/json, which follows JavaScript but for negative zero.
func (n Number) appendJSON(out []byte) []byte {
	if n == 0 {
		return append(out, '0')
	}
	text, err := json.Marshal(float64(n))
	if err != nil {
		return Null{}.appendJSON(out) // As JSON.stringify writes NaN and the infinities.
	}
	return append(out, text...)
}

func (b Bool) appendJSON(out []byte) []byte { return strconv.AppendBool(out, bool(b)) }

func (Null) appendJSON(out []byte) []byte { return append(out, "null"...) }
