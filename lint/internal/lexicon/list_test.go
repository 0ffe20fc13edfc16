package lexicon

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
)

func TestPlainLists(t *testing.T) {
	generic, field := PlainList("generic"), PlainList("field")
	for question, answer := range map[string]bool{
		"an entry is had":               generic.Has("form"),
		"no form of it is derived":      !generic.Has("forming"),
		"every language counts":         generic.Has("werkzeug") && generic.Has("outil"),
		"another list's entry is not":   !generic.Has("fld") && !generic.Has(""),
		"it is found among words":       generic.In(Words("sendTheThing")) && !generic.In(Words("send_invoice")),
		"it starts words":               generic.Starts(Words("my_invoice")) && !generic.Starts(Words("invoice_form")),
		"words are made of lists":       MadeOf(Words("myFld2"), generic, field),
		"one other word is enough":      !MadeOf(Words("myFldInvoice"), generic, field),
		"case and accents don't matter": MadeOf(Words("DONNÉES"), generic),
	} {
		if !answer {
			t.Errorf("not so: %s", question)
		}
	}
}

// A misspelt name would give an empty list, and a rule that never fires.
func TestTheRulesUseExactlyThePlainListsThatExist(t *testing.T) {
	names := func(pattern string, files ...string) (found []string) {
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range regexp.MustCompile(pattern).FindAllSubmatch(content, -1) {
				found = append(found, string(match[1]))
			}
		}
		slices.Sort(found)
		return found
	}
	rules, _ := filepath.Glob("../../*.go")
	used, written := names(`PlainList\("(.+?)"\)`, rules...), names(`(?m)^\[(.+?)\]`, "words/plain.txt")
	if len(used) == 0 || !slices.Equal(used, written) {
		t.Errorf("the rules use %v\nand the file has %v", used, written)
	}
}
