// Command sdk-raw serves a library's own types through the official SDK, with as
// little code as will do.
package main

import (
	"log"

	"github.com/mcpgraft/mcpgraft/bench/peers/sdk"
)

func main() {
	s := sdk.New()
	addParts(s)
	if err := addGitHub(s); err != nil {
		log.Fatal(err)
	}
	if err := sdk.Serve(s); err != nil {
		log.Fatal(err)
	}
}
