package report_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/toolform/toolform/compiler"
	"github.com/toolform/toolform/internal/report"
	"github.com/toolform/toolform/lint"
)

func TestStoreGivesBackEachFinding(t *testing.T) {
	linter, err := lint.New(lint.Config{})
	if err != nil {
		t.Fatal(err)
	}
	var store report.FindingStore
	var want []lint.Finding
	for _, rule := range lint.Rules() {
		page, err := compiler.Compile(rule.Name+".html", []byte(rule.Faulty+rule.Faulty), compiler.Options{})
		if err != nil {
			t.Fatal(err)
		}
		findings := linter.Check(page)
		store.Add(findings...)
		want = append(want, findings...)
	}
	lint.Sort(want)
	if got := slices.Collect(store.All); len(want) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
