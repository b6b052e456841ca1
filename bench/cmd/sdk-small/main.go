// Command sdk-small serves small types through the official SDK, written by hand to
// take the arguments and send the fields that the generated servers do.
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
