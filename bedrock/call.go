package bedrock

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

// A Call is the model's request to run a tool.
type Call struct {
	// Tool is the server's definition, under the server's name for it.
	Tool      *mcp.Tool
	Arguments json.RawMessage
}

// ReadOnly reports whether the server says that the tool changes nothing.
func (c Call) ReadOnly() bool {
	return c.Tool.Annotations != nil && c.Tool.Annotations.ReadOnlyHint
}

// runTools runs the uses of one reply in the model's order, and returns the
// user message that ends their results.
func (c *Conversation) runTools(ctx context.Context, uses []types.ToolUseBlock) ([]types.ContentBlock, error) {
	var results, attachments []types.ContentBlock
	for _, use := range uses {
		result, err := c.call(ctx, use)
		if err != nil {
			return nil, err
		}
		converted := c.convert(use.ToolUseId, result)
		results = append(results, &types.ContentBlockMemberToolResult{Value: converted.block})
		attachments = append(attachments, converted.attachments...)
	}
	if len(attachments) == 0 {
		return results, nil
	}
	// Llama and Mistral refuse any block beside a result, and Claude a document.
	// Converse joins messages of one role, so a reply has to come between.
	c.history.add(types.ConversationRoleUser, results)
	c.history.add(types.ConversationRoleAssistant, []types.ContentBlock{&types.ContentBlockMemberText{Value: "Please send the attachments."}})
	return attachments, nil
}

// call returns what the model can act on as a result, and as an error only
// what ends the question.
func (c *Conversation) call(ctx context.Context, use types.ToolUseBlock) (*mcp.CallToolResult, error) {
	name := aws.ToString(use.Name)
	tool, ok := c.tools.byName[name]
	if !ok {
		return failure(fmt.Sprintf("there is no tool %q%s", name, suggest.Hint(name, slices.Sorted(maps.Keys(c.tools.byName))))), nil
	}
	call := Call{Tool: tool, Arguments: json.RawMessage("{}")}
	if use.Input != nil {
		var isObject bool
		if call.Arguments, isObject = objectOf(use.Input); !isObject {
			return failure(fmt.Sprintf("the arguments must be a JSON object, not %.200s", call.Arguments)), nil
		}
	}
	if c.opts.Approve != nil {
		approved, err := c.opts.Approve(ctx, call)
		if err != nil {
			return nil, err
		}
		if !approved {
			return failure("the user declined this call, so it was not run"), nil
		}
	}

	result, err := c.session.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: call.Arguments})
	if refusal, ok := errors.AsType[*jsonrpc.Error](err); ok && !isTransportCode(refusal.Code) {
		result, err = failure(refusal.Message), nil
	}
	if err != nil {
		return nil, fmt.Errorf("calling %s: %w", tool.Name, err)
	}
	if c.opts.OnResult != nil {
		c.opts.OnResult(call, result)
	}
	return result, nil
}

// objectOf returns a document as JSON, and reports whether it is an object.
func objectOf(input document.Interface) (text json.RawMessage, isObject bool) {
	if input == nil {
		return nil, false
	}
	// Of a document's ways out, only this one keeps its numbers exact.
	text, err := input.MarshalSmithyDocument()
	if err == nil {
		err = (*jsontext.Value)(&text).Format() // undoes the escapes for HTML, which a person approving a call would have to read
	}
	return text, err == nil && bytes.HasPrefix(text, []byte("{"))
}

// isTransportCode reports whether code is one that the MCP SDK gives to its own
// failures: a closing connection, or a request that the transport rejected.
func isTransportCode(code int64) bool { return code == -32004 || code == -32005 }

func failure(text string) *mcp.CallToolResult {
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
