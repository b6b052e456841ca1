package bedrocktest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // For the sizes of images, as are the other formats.
	_ "image/jpeg"
	_ "image/png"
	"regexp"
	"slices"
	"strings"

	_ "golang.org/x/image/webp" // Converse takes WebP too.
)

var identifier = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

// A validator applies the constraints of Converse's API reference, and those
// that its ValidationExceptions state.
type validator struct {
	request   Request
	problems  []error
	images    int
	documents []string
}

func (r Request) validate() error {
	v := validator{request: r}
	v.checkTools()
	v.require(len(r.Messages)%2 == 1, "a conversation must start and end with a user message")
	var awaited []string
	for i, message := range r.Messages {
		v.require(message.Role == []string{"user", "assistant"}[i%2], "roles must alternate, starting with user")
		awaited = v.checkMessage(message, awaited)
	}
	v.require(v.images <= 20, "a request holds at most 20 images")
	v.require(len(v.documents) <= 5, "a request holds at most 5 documents")
	return errors.Join(v.problems...)
}

func (v *validator) require(ok bool, format string, args ...any) {
	if !ok {
		v.problems = append(v.problems, fmt.Errorf(format, args...))
	}
}

func (v *validator) isOf(families ...string) bool {
	return slices.ContainsFunc(families, func(family string) bool { return strings.Contains(v.request.Model, family) })
}

func (v *validator) checkTools() {
	if v.request.ToolConfig == nil {
		return
	}
	v.require(len(v.request.ToolConfig.Tools) > 0, "toolConfig.tools must not be empty")
	defined := map[string]bool{}
	for _, tool := range v.request.ToolConfig.Tools {
		spec := tool.Spec
		v.require(identifier.MatchString(spec.Name), "tool name %q must match %s", spec.Name, identifier)
		v.require(!defined[spec.Name], "tool %s is defined twice", spec.Name)
		defined[spec.Name] = true
		v.require(spec.Description == nil || *spec.Description != "", "the description of %s must not be empty", spec.Name)
		var schema struct{ Type string }
		v.require(json.Unmarshal(spec.InputSchema.JSON, &schema) == nil && schema.Type == "object", "the schema of %s must have type object", spec.Name)
	}
}

// checkMessage takes the IDs that the message must answer, and returns those
// that the next one must.
func (v *validator) checkMessage(message Message, awaited []string) (uses []string) {
	v.require(len(message.Content) > 0, "a message must have content")
	var answered []string
	for i, block := range message.Content {
		v.checkContent(block)
		if use := block.ToolUse; use != nil {
			uses = append(uses, use.ID)
			v.require(identifier.MatchString(use.Name), "the name %q in a tool use must match %s", use.Name, identifier)
			v.require(strings.HasPrefix(string(use.Input), "{"), "the input of %s must be an object", use.ID)
		}
		if block.ToolResult != nil {
			v.require(i == len(answered), "tool results must come first in their message")
			answered = append(answered, block.ToolResult.ID)
			v.checkResult(block.ToolResult)
		}
		if block.ToolResult == nil && len(answered) > 0 {
			v.require(!v.isOf("meta.llama", "mistral."), "this model takes nothing beside a tool result")
			v.require(block.Document == nil || !v.isOf("anthropic.claude"), "this model takes no document beside a tool result")
		}
		if block.Document != nil {
			v.require(slices.ContainsFunc(message.Content, func(b Block) bool { return b.Text != nil }), "a document needs a text block beside it")
		}
	}
	slices.Sort(answered)
	slices.Sort(awaited)
	v.require(slices.Equal(answered, awaited), "expected tool results for %v, not %v", awaited, answered)
	v.require(len(uses) == 0 || v.request.ToolConfig != nil, "tool uses need a toolConfig")
	return uses
}

func (v *validator) checkResult(result *ToolResult) {
	rich := v.isOf("anthropic.claude", "amazon.nova")
	failed := result.Status == "error"
	v.require(result.Status == "" || rich, "this model does not support the status field")
	v.require(!failed || len(result.Content) > 0, "an error result must have content")
	for _, block := range result.Content {
		v.checkContent(block)
		v.require(block.Image == nil || rich, "this model does not support an image in a tool result")
		if document := block.Document; document != nil && v.isOf("amazon.nova") {
			v.require(document.Format != "pdf" && document.Format != "docx", "this model takes no %s in a tool result", document.Format)
		}
		v.require(!failed || block.Text != nil, "an error result must hold only text")
	}
}

func (v *validator) checkContent(block Block) {
	v.require(block.Text == nil || strings.TrimSpace(*block.Text) != "", "text must not be blank")
	if block.Image != nil {
		v.images++
		v.checkMedia(block.Image, "png jpeg gif webp", 3_750_000)
		size, _, _ := image.DecodeConfig(bytes.NewReader(block.Image.Source.Bytes)) // Tests may send any bytes.
		v.require(size.Width <= 8000 && size.Height <= 8000, "an image may be at most 8000 pixels a side")
	}
	if document := block.Document; document != nil {
		v.require(!slices.Contains(v.documents, document.Name), "two documents are named %q", document.Name)
		v.documents = append(v.documents, document.Name)
		v.checkMedia(document, "pdf csv doc docx xls xlsx html txt md", 4_500_000)
	}
}

func (v *validator) checkMedia(media *Media, formats string, limit int) {
	size := len(media.Source.Bytes)
	v.require(slices.Contains(strings.Fields(formats), media.Format), "format %q must be one of: %s", media.Format, formats)
	v.require(0 < size && size <= limit, "a %s must have 1 to %d bytes", media.Format, limit)
}
