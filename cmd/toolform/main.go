// Command toolform compiles and lints WebMCP's declarative forms.
package main

import (
	"os"

	"github.com/toolform/toolform/internal/cli"
	_ "github.com/toolform/toolform/internal/startup"
)

func main() { os.Exit(cli.Main()) }
