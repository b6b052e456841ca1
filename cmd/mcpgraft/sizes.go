package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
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

// printWithheld names the fields that a server leaves out of results by itself,
// with one line for all the tools and resources that lose the same ones.
func printWithheld(out io.Writer, server *profile.Server) {
	names := map[string][]string{}
	add := func(name string, sending profile.Sending) {
		if paths := strings.Join(sending.Withheld(), ","); paths != "" {
			names[paths] = append(names[paths], name)
		}
	}
	for _, tool := range server.Tools {
		add(tool.Name, tool.Sending)
	}
	for _, resource := range server.Resources {
		add(resource.Name, resource.Sending)
	}
	for _, paths := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintln(out, oneLine(fmt.Sprintf("%s: what looks like a credential is left out of %s; to send it, write //mcp:result reveal=%s",
			server.Key, strings.Join(names[paths], ", "), paths)))
	}
}
