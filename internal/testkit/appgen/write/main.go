// Command write puts the benchmark's app in the folder that it is given.
package main

import (
	"flag"
	"log"

	"github.com/toolform/toolform/internal/testkit/appgen"
)

func main() {
	legacy := flag.Bool("legacy", false, "register one tool with navigator.modelContext")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("name one folder")
	}
	if err := appgen.Write(flag.Arg(0), *legacy); err != nil {
		log.Fatal(err)
	}
}
