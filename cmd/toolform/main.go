// Command toolform compiles and lints WebMCP's declarative forms.
package main

import (
	"os"

	"github.com/toolform/toolform/internal/cli"
)

func main() { os.Exit(cli.Main()) }
