package main

import (
	"fmt"
	"math"

	"github.com/mcpgraft/mcpgraft/profile"
	"github.com/mcpgraft/mcpgraft/profile/compat"
)

// bytesPerToken is a rough figure for JSON. Each model has a tokenizer of its own.
const bytesPerToken = 3.5

func estimateTokens(bytes int) int {
	return int(math.Round(float64(bytes) / bytesPerToken))
}

// kindSize is that of a change in the size of a server's tool list.
const kindSize = "size"

func sizeChanges(before, after []*profile.Server) (changes []compat.Change) {
	sizes := map[string]int{}
	for _, server := range before {
		sizes[server.Key] = server.ListBytes()
	}
	for _, server := range after {
		old, existed := sizes[server.Key]
		if size := server.ListBytes(); existed && size != old {
			changes = append(changes, compat.Change{Profile: server.Key, Kind: kindSize, Name: server.Name,
				Message: fmt.Sprintf("the tool list went from %d to %d bytes (%+d, about %+d tokens)", old, size, size-old, estimateTokens(size-old))})
		}
	}
	return changes
}
