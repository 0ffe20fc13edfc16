# pre-commit names every staged file, so the hooks ask for the project's
# excludes to apply, and for a run with nothing left to pass. It splits a long list
# over several runs, so each compares its files with all that git tracks.
# Data files are taken too, for the tools that read them.
- id: toolform
  name: toolform
  description: Lint WebMCP forms for naming, consent, privacy and schema problems
  entry: toolform lint --force-exclude --allow-empty --compare-tracked
  language: golang
  files: &files (?i)\.(html|htm|js|jsx|mjs|cjs|ts|tsx|mts|cts|vue|svelte|astro|md|markdown|php|phtml|erb|ejs|liquid|njk|nunjucks|jinja|jinja2|j2|twig|djhtml|hbs|handlebars|mustache|gohtml|gotmpl|tmpl|tpl|xhtml|shtml|mdx|pug|jade|haml|slim|slime|cshtml|vbhtml|razor|aspx|ascx|master|asp|jsp|jspx|jspf|ftl|ftlh|vm|gsp|peb|pebble|jte|kte|eex|heex|leex|sface|templ|qtpl|jet|plush|tera|latte|volt|smarty|mako|cfm|cfml|leaf|edge|eta|marko|riot|webc|gjs|gts|hamlet|xsl|xslt|rhtml|ctp|inc|module|theme|rst|go|py|rb|java|kt|scala|groovy|cs|fs|vb|rs|ex|exs|erl|gleam|elm|hs|ml|re|res|purs|clj|cljs|cljc|dart|swift|c|cc|cpp|h|hpp|ino|sh|cgi|lua|pl|pm|r|jl|cr|nim|zig|coffee|civet|imba|json|jsonc|yaml|yml|toml)$
  exclude: &exclude (?i)\.d\.[cm]?ts$
  require_serial: true
  minimum_pre_commit_version: "3.0.0"

- id: toolform-fix
  name: toolform (fix)
  description: Lint WebMCP forms and apply the safe fixes
  entry: toolform lint --force-exclude --allow-empty --compare-tracked --fix
  language: golang
  files: *files
  exclude: *exclude
  require_serial: true
  minimum_pre_commit_version: "3.0.0"
