package syntax_test

import (
	"strings"
	"testing"

	"github.com/toolform/toolform/internal/testkit/agreetest"
)

func TestMarkdownBlocksAndMDX(t *testing.T) {
	const open = `<form toolname="t" tooldescription="d">`
	for _, c := range []struct{ name, content, want string }{
		{"a.md", "- a\n\n  1. b\n\n     " + open + "\n       <input name=a>\n     </form>\n", "t: a"},
		{"a.md", "> <form\n>   toolname=t\n>   tooldescription=d>\n> <input\n> name=a>\n> </form>", "t: a"},
		{"a.md", "1. a\n\n\t" + open + "<input name=a></form>", "t: a"},
		{"a.md", "- a\n\n      " + open + "</form>", ""},
		{"a.md", "- ~~~\n  " + open + "\n\nb\n\n" + open + "<input name=a></form>", "t: a"},
		{"a.md", "Title\n=====\n" + open + "<input name=a></form>", "t: a"},
		{"a.md", open + "\n\nFees are <%5 <input name=a> or 10%>\n\n</form>", "t: a"},

		{"a.mdx", "---\na: <b>\n---\nimport A from './a'\nexport const field = {\n\n  name: 'a' }\n\n# It's {a} < b {#c}\n\n" +
			open + "\n  <label>\n    Name\n    <input {...field} />\n  </label>\n</form>", "t: a"},
		{"a.mdx", open + "<label>*Name* <input name=\"a\" /></label><A /></form>", "t?parameters: a?description"},
		{"a.mdx", "<Card>\n  Write ~<b>~ or \\{\n\n    ~~~\n    " + open + "\n    ~~~\n\n  " + open + "</form>\n</Card>", "t:"},
		{"a.mdx", "<https://a.example> <!-- " + open + "</form> -->", ""},
		{"a.mdx", "export const Search = () => " + open + "</form>\n\n<Search />", "t:"},
		{"a.vue", `<script lang="jsx">export default { render: () => <form toolname="t" tooldescription="d" toolautosubmit><input name="a" /></form> }</script>`, "t: a"},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			content := strings.NewReplacer("~", "`", "\n", lineEnd).Replace(c.content)
			if got := agreetest.Unknowns(agreetest.Compile(t, c.name, content)); got != c.want {
				t.Errorf("%q\n got %s\nwant %s", content, got, c.want)
			}
		}
	}
}
