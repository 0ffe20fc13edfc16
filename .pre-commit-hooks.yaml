# pre-commit names every staged file, so the hooks ask for the project's
# excludes to apply, and for a run with nothing left to pass. One process sees
# all files, as the rules that compare pages need.
- id: toolform
  name: toolform
  description: Lint WebMCP forms for naming, consent, privacy and schema problems
  entry: toolform lint --force-exclude --allow-empty
  language: golang
  files: &files (?i)\.(html|htm|js|jsx|mjs|cjs|ts|tsx|mts|cts|vue|svelte|astro|md|markdown|php|phtml|erb|ejs|liquid|njk|nunjucks|jinja|jinja2|j2|twig|djhtml|hbs|handlebars|mustache|gohtml|gotmpl|tmpl|tpl)$
  exclude: &exclude (?i)\.d\.[cm]?ts$
  require_serial: true
  minimum_pre_commit_version: "3.0.0"

- id: toolform-fix
  name: toolform (fix)
  description: Lint WebMCP forms and apply the safe fixes
  entry: toolform lint --force-exclude --allow-empty --fix
  language: golang
  files: *files
  exclude: *exclude
  require_serial: true
  minimum_pre_commit_version: "3.0.0"
