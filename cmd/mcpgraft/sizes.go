package main

import (
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/compat"
)

// bytesPerToken is a rough figure for JSON. Each model has a tokenizer of its own.
const bytesPerToken = 3.5

func estimateTokens(bytes int) int {
	return int(math.Round(float64(bytes) / bytesPerToken))
}

func listSize(server *profile.Server) (bytes int) {
	for _, tool := range server.Tools {
		bytes += len(tool.Definition())
	}
	return bytes
}

// kindSize is that of a change in the size of a server's tool list.
const kindSize = "size"

func sizeChanges(before, after []*profile.Server) (changes []compat.Change) {
	sizes := map[string]int{}
	for _, server := range before {
		sizes[server.Key] = listSize(server)
	}
	for _, server := range after {
		old, existed := sizes[server.Key]
		if size := listSize(server); existed && size != old {
			changes = append(changes, compat.Change{Profile: server.Key, Kind: kindSize, Name: server.Name,
				Message: fmt.Sprintf("the tool list went from %d to %d bytes (%+d, about %+d tokens)", old, size, size-old, estimateTokens(size-old))})
		}
	}
	return changes
}

// printWithheld names the fields that a server leaves out of an item's result by itself.
func printWithheld(out io.Writer, server listedServer) {
	for _, items := range [][]listedItem{server.Tools, server.Resources} {
		for _, item := range items {
			if paths := oneLine(strings.Join(item.Withheld, ",")); paths != "" {
				fmt.Fprintf(out, "%s: %s leaves out what looks like a credential; to send it, write //mcp:result reveal=%s\n", server.Profile, oneLine(item.Name), paths)
			}
		}
	}
}
