package zod

import (
	"slices"

	"github.com/toolform/toolform/internal/dom"
)

// generated is what Zod 4 writes for a format, from a minor version on.
type generated struct {
	since           int
	format, pattern string
}

// generatedFor returns the keywords of a check such as email, and whether they are known.
func generatedFor(c check, minor int) (generated, bool) {
	name := c.name
	if !c.argument.Primitive() && (c.argument.Type != dom.ObjectType || c.argument.Open != nil) {
		return generated{}, false
	}
	for _, option := range c.argument.Fields {
		switch {
		case option.Key == "offset" && option.Value.Text == "true":
			name = c.name + " offset"
		case option.Key != "message" && option.Key != "error":
			return generated{}, false
		}
	}
	for _, one := range slices.Backward(formats[name]) {
		if one.since <= minor {
			return one, true
		}
	}
	return generated{}, false
}

const calendarDay = `(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))`

// formats has what the real package writes. The patch versions of 4.0 differ among themselves.
var formats = map[string][]generated{
	"email": {
		{1, "email", `^(?!\.)(?!.*\.\.)([A-Za-z0-9_'+\-\.]*)[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$`},
		{6, "email", `^(?:[A-Za-z0-9_'+\-]+\.)*[A-Za-z0-9_'+\-]*[A-Za-z0-9_+-]@(?:[A-Za-z0-9][A-Za-z0-9\-]*\.)+[A-Za-z]{2,}$`},
	},
	"uuid": {
		{1, "uuid", `^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|ffffffff-ffff-ffff-ffff-ffffffffffff)$`},
		{7, "uuid", `^([0-9a-fA-F]{8}-[0-9a-fA-F]{4}-[1-8][0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}-[0-9a-fA-F]{12}|00000000-0000-0000-0000-000000000000|[fF]{8}-[fF]{4}-[fF]{4}-[fF]{4}-[fF]{12})$`},
	},
	"url": {
		{1, "uri", ""},
	},
	"date": {
		{1, "date", `^` + calendarDay + `$`},
	},
	"time": {
		{1, "time", `^(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?$`},
		{3, "", `^(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?$`},
	},
	"datetime": {
		{1, "date-time", `^` + calendarDay + `T(?:(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z))$`},
		{5, "date-time", `^` + calendarDay + `T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$`},
	},
	"datetime offset": {
		{1, "date-time", `^` + calendarDay + `T(?:(?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$`},
		{5, "date-time", `^` + calendarDay + `T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|([+-](?:[01]\d|2[0-3]):[0-5]\d)))$`},
	},
}
