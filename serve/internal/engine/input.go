package engine

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

// Tools, resources and prompts can all ask for input, and the SDK gives their
// types nothing in common.

func inputOf(request mcp.Request) (responses mcp.InputResponseMap, state string) {
	switch p := request.GetParams().(type) {
	case *mcp.CallToolParamsRaw:
		return p.InputResponses, p.RequestState
	case *mcp.ReadResourceParams:
		return p.InputResponses, p.RequestState
	case *mcp.GetPromptParams:
		return p.InputResponses, p.RequestState
	}
	return nil, ""
}

func inputRequired(method string, requests mcp.InputRequestMap, state string) mcp.Result {
	switch method {
	case methodCallTool:
		return &mcp.CallToolResult{InputRequests: requests, RequestState: state}
	case methodReadResource:
		return &mcp.ReadResourceResult{InputRequests: requests, RequestState: state}
	}
	return &mcp.GetPromptResult{InputRequests: requests, RequestState: state}
}

func questionsOf(result mcp.Result) (requests mcp.InputRequestMap, state string) {
	switch r := result.(type) {
	case *mcp.CallToolResult:
		return r.InputRequests, r.RequestState
	case *mcp.ReadResourceResult:
		return r.InputRequests, r.RequestState
	case *mcp.GetPromptResult:
		return r.InputRequests, r.RequestState
	}
	return nil, ""
}

func isModern(meta map[string]any) bool {
	version, _ := meta[mcp.MetaKeyProtocolVersion].(string)
	return version >= direct.ModernVersion
}

// checkCapabilities refuses to ask a client for what it has not said it can
// give, as protocol 2026-07-28 requires.
//
//nolint:staticcheck // Sampling and roots are deprecated, and still in use.
func (c *call) checkCapabilities(requests mcp.InputRequestMap) error {
	if len(requests) == 0 || !c.isModern {
		return nil
	}
	has := c.request.(interface {
		ClientCapabilities() *mcp.ClientCapabilities
	}).ClientCapabilities()
	missing := map[string]map[string]struct{}{}
	for _, request := range requests {
		switch request := request.(type) {
		case *mcp.ElicitParams:
			if has.Elicitation == nil {
				missing["elicitation"] = map[string]struct{}{}
			} else if mode := modeOf(request); !takesMode(has.Elicitation, mode) {
				missing["elicitation"] = map[string]struct{}{mode: {}}
			}
		case *mcp.ListRootsParams:
			if has.RootsV2 == nil {
				missing["roots"] = map[string]struct{}{}
			}
		default:
			if has.Sampling == nil {
				missing["sampling"] = map[string]struct{}{}
			}
		}
	}
	if len(missing) == 0 {
		return nil
	}
	data, err := json.Marshal(map[string]any{"requiredCapabilities": missing})
	if err != nil {
		return err
	}
	names := slices.Sorted(maps.Keys(missing))
	for i, name := range names {
		for mode := range missing[name] {
			names[i] = mode + " " + name
		}
	}
	refusal := &jsonrpc.Error{
		Code:    mcp.CodeMissingRequiredClientCapabilities,
		Message: "the client does not support " + strings.Join(names, " or "),
		Data:    data,
	}
	return &failure{outcome: errored, error: refusal, protocol: refusal}
}

func modeOf(question *mcp.ElicitParams) string {
	if question.Mode == "url" || question.URL != "" {
		return "url"
	}
	return "form"
}

// takesMode reads a capability that names no mode as one for forms, as the protocol does.
func takesMode(has *mcp.ElicitationCapabilities, mode string) bool {
	if mode == "url" {
		return has.URL != nil
	}
	return has.Form != nil || has.URL == nil
}
