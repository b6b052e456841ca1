// Package bedrock is the API that lets a model on Amazon Bedrock use the tools of
// any MCP server, through Converse.
//
// [Start] joins the AWS SDK's client to an MCP session. [Conversation.Ask] then
// puts a question, runs the tools that the model asks for, and returns its answer.
// Every call runs unless you set Approve in the [Options].
//
// To test without AWS, see [github.com/mcpgraft/mcpgraft/bedrock/bedrocktest].
package bedrock

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/document"
	"github.com/aws/aws-sdk-go-v2/service/bedrockruntime/types"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// DefaultMaxTurns is the default of [Options.MaxTurns].
const DefaultMaxTurns = 10

// A Client is the part of [bedrockruntime.Client] that a conversation uses.
// Retrying a throttled request is left to it.
type Client interface {
	Converse(context.Context, *bedrockruntime.ConverseInput, ...func(*bedrockruntime.Options)) (*bedrockruntime.ConverseOutput, error)
}

// Options configure a conversation. Only Model is required.
type Options struct {
	// Model is the ID or ARN of a model or an inference profile.
	Model     string
	System    string
	Inference *types.InferenceConfiguration
	Guardrail *types.GuardrailConfiguration

	// MaxTurns bounds the model's replies to one question.
	MaxTurns int
	// Audio attaches the audio that tools return. Most models refuse a request
	// that holds any, so by default they are only told of it.
	Audio bool

	// Approve decides whether a call runs; the model is told of a refusal, and
	// an error ends the question. If it is nil, every call runs.
	Approve func(context.Context, Call) (bool, error)
	// OnResult sees the result of each call that ran.
	OnResult func(Call, *mcp.CallToolResult)
}

// A Conversation joins one model to one MCP session. It is not safe for
// concurrent use.
type Conversation struct {
	client  Client
	session *mcp.ClientSession
	opts    Options
	tools   toolbox
	history history
}

// history is what every request repeats.
type history struct {
	messages          []types.Message
	images, documents int
}

// An Answer is the model's last reply to a question.
type Answer struct {
	Text string
	Stop types.StopReason
	// Turns and the token counts cover every request made for the question.
	Turns                     int
	InputTokens, OutputTokens int
}

// Start lists the session's tools and returns a conversation that offers them
// to the model. The session stays the caller's to close.
func Start(ctx context.Context, client Client, session *mcp.ClientSession, opts Options) (*Conversation, error) {
	if opts.Model == "" {
		return nil, errors.New("no model is given")
	}
	if opts.MaxTurns < 0 {
		return nil, fmt.Errorf("the bound on turns is %d; it cannot be negative", opts.MaxTurns)
	}
	opts.MaxTurns = cmp.Or(opts.MaxTurns, DefaultMaxTurns)
	tools, err := listTools(ctx, session)
	if err != nil {
		return nil, fmt.Errorf("listing tools: %w", err)
	}
	return &Conversation{client: client, session: session, opts: opts, tools: tools}, nil
}

// Ask sends a question and runs the tools that the model asks for until it
// answers. If the model stops short of that, the error is a [*StopError] or
// wraps [ErrTurnLimit], and the answer holds its last words.
//
// A later question sees the earlier ones, except those that ended in an error.
func (c *Conversation) Ask(ctx context.Context, question string) (answer Answer, err error) {
	if isBlank(question) {
		return answer, errors.New("the question is empty")
	}
	before := c.history
	defer func() {
		if err != nil {
			c.history = before
		}
	}()

	content := []types.ContentBlock{&types.ContentBlockMemberText{Value: question}}
	for {
		uses, err := c.turn(ctx, content, &answer)
		switch {
		case err != nil:
			return answer, err
		case !slices.Contains(ordinaryStops, answer.Stop):
			// A tool use that was cut off or blocked must not run.
			return answer, &StopError{Reason: answer.Stop}
		case len(uses) == 0 && answer.Stop == types.StopReasonToolUse:
			return answer, &StopError{Reason: types.StopReasonMalformedToolUse}
		case len(uses) == 0:
			return answer, nil
		case answer.Turns == c.opts.MaxTurns:
			return answer, fmt.Errorf("%w of %d turns", ErrTurnLimit, answer.Turns)
		}
		if content, err = c.runTools(ctx, uses); err != nil {
			return answer, err
		}
	}
}

// turn sends one user message, records the reply in answer, and returns the
// tool uses in it.
func (c *Conversation) turn(ctx context.Context, content []types.ContentBlock, answer *Answer) ([]types.ToolUseBlock, error) {
	c.history.add(types.ConversationRoleUser, content)
	input := &bedrockruntime.ConverseInput{
		ModelId:         &c.opts.Model,
		Messages:        c.history.messages,
		ToolConfig:      c.tools.config,
		InferenceConfig: c.opts.Inference,
		GuardrailConfig: c.opts.Guardrail,
	}
	if !isBlank(c.opts.System) {
		input.System = []types.SystemContentBlock{&types.SystemContentBlockMemberText{Value: c.opts.System}}
	}
	output, err := c.client.Converse(ctx, input)
	if err != nil {
		return nil, err
	}
	reply, ok := output.Output.(*types.ConverseOutputMemberMessage)
	if !ok {
		return nil, errors.New("the response holds no message")
	}
	c.history.add(types.ConversationRoleAssistant, reply.Value.Content)

	var texts []string
	var uses []types.ToolUseBlock
	for _, block := range reply.Value.Content {
		switch block := block.(type) {
		case *types.ContentBlockMemberText:
			texts = append(texts, block.Value)
		case *types.ContentBlockMemberToolUse:
			uses = append(uses, block.Value)
		}
	}
	answer.Text, answer.Stop = strings.Join(texts, "\n"), output.StopReason
	answer.Turns++
	if usage := output.Usage; usage != nil {
		answer.InputTokens += int(aws.ToInt32(usage.InputTokens))
		answer.OutputTokens += int(aws.ToInt32(usage.OutputTokens))
	}
	return uses, nil
}

// add mends what models write and Converse refuses to take back: blank text, an
// empty message, a made-up tool name, and a tool's input that is not an object.
func (h *history) add(role types.ConversationRole, content []types.ContentBlock) {
	content = slices.DeleteFunc(slices.Clone(content), func(block types.ContentBlock) bool {
		text, ok := block.(*types.ContentBlockMemberText)
		return ok && isBlank(text.Value)
	})
	for i, block := range content {
		if use, ok := block.(*types.ContentBlockMemberToolUse); ok {
			mended := *use
			mended.Value.Name = new(validName(aws.ToString(use.Value.Name), ""))
			if _, isObject := objectOf(use.Value.Input); !isObject {
				mended.Value.Input = document.NewLazyDocument(struct{}{})
			}
			content[i] = &mended
		}
	}
	if len(content) == 0 {
		content = append(content, &types.ContentBlockMemberText{Value: "(no reply)"})
	}
	h.messages = append(h.messages, types.Message{Role: role, Content: content})
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
