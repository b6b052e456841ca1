package serve

import (
	"context"
	"time"

	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
)

// ServerInfo is what a server knows of itself.
type ServerInfo struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Tools   []ToolInfo  `json:"tools"`
	Caches  []CacheInfo `json:"caches"`
}

// ToolInfo is a tool in brief.
type ToolInfo struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Category    string `json:"category,omitempty"`
}

// CacheInfo is the state of a cache of keyed instances.
type CacheInfo struct {
	Name string        `json:"name"`
	Max  int           `json:"max"`
	TTL  time.Duration `json:"ttl"`
	Size int           `json:"size"`
	// Keys is empty once a call with an internal argument or an OAuth token has
	// used the cache, since a key may then be a secret or another caller's.
	Keys []string `json:"keys"`
}

// Info describes the server that ctx, a call's or a constructor's, comes from.
// In a call it has only the tools that the caller may see. Outside a server it
// is empty.
func Info(ctx context.Context) ServerInfo {
	state := engine.StateOf(ctx)
	info := ServerInfo{Name: state.Name, Version: state.Version}
	for _, tool := range state.Tools {
		info.Tools = append(info.Tools, ToolInfo{Name: tool.Name, Description: tool.Description, Category: tool.Category})
	}
	for _, cache := range state.Caches {
		info.Caches = append(info.Caches, CacheInfo{Name: cache.Name, Max: cache.Max, TTL: cache.TTL, Size: cache.Size, Keys: cache.Keys})
	}
	return info
}
