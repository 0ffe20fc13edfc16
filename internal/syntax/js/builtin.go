package js

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/toolform/toolform/internal/dom"
)

// This file has built-in functions with which lists of options are made. Each gives up where Go and JavaScript may differ.

// mathResult evaluates Math.min, Math.max, Math.floor and Math.ceil.
func mathResult(call *Node, arguments Value) Value {
	isOther := func(argument Value) bool { return argument.Type != dom.NumberType }
	if arguments.Open != nil || len(arguments.Items) == 0 || slices.ContainsFunc(arguments.Items, isOther) {
		return Value{}
	}
	result := arguments.Items[0].Number
	for _, argument := range arguments.Items {
		switch call.CalleeName() {
		case "min":
			result = math.Min(result, argument.Number)
		case "max":
			result = math.Max(result, argument.Number)
		case "floor":
			result = math.Floor(result)
		default:
			result = math.Ceil(result)
		}
	}
	return NumberOf(call, result)
}

// sortedTexts evaluates sort() without a function, for a list of strings.
func sortedTexts(call *Node, list Value) Value {
	// From here on, the order of UTF-16 is not that of UTF-8.
	const firstSurrogate = 0xD800
	isOther := func(item Value) bool {
		return item.Type != dom.StringType || strings.ContainsFunc(item.Text, func(c rune) bool { return c >= firstSurrogate })
	}
	if len(call.Kids) > 1 || list.Open != nil || slices.ContainsFunc(list.Items, isOther) {
		return Value{}
	}
	return ListOf(call, slices.SortedStableFunc(slices.Values(list.Items), func(a, b Value) int { return strings.Compare(a.Text, b.Text) })...)
}

// plainPattern matches the regular expressions, such as /[^a-z]+/g, that mean the same to Go on a line of ASCII.
var plainPattern = regexp.MustCompile(`^/((?:[\w ,&'!^$+*.|-]|\\[sSdDwWb.()/+-]|\[\^?(?:[\w ,&'!.()+-]|\\[sdw.-])+\])+)/(g?i?|ig)$`)

// replaceMatches evaluates replace with a regular expression as it is written, as in the making of a slug.
func replaceMatches(text, literal, replacement string) (replaced string, isSure bool) {
	const longest = 256
	if len(literal)+len(text)+len(replacement) > longest || strings.ContainsAny(text, "\n\r\v") || strings.Contains(replacement, "$") {
		return "", false
	}
	parts := plainPattern.FindStringSubmatch(literal)
	if parts == nil {
		return "", false
	}
	source, count := parts[1], 1
	if strings.Contains(parts[2], "i") {
		source = "(?i)" + source
	}
	if strings.Contains(parts[2], "g") {
		count = -1
	}
	pattern, err := regexp.Compile(source)
	if err != nil || pattern.MatchString("") {
		return "", false
	}
	var result strings.Builder
	at := 0
	for _, match := range pattern.FindAllStringIndex(text, count) {
		if match[0] == match[1] {
			return "", false
		}
		result.WriteString(text[at:match[0]] + replacement)
		at = match[1]
	}
	return result.String() + text[at:], true
}
