package engine

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// hideInMeta leaves out of each _meta of a copied result what a result's fields would.
func (c *call) hideInMeta(result mcp.Result) error {
	for _, meta := range metasOf(result) {
		encoded, err := c.marshal(nil, *meta)
		var members map[string]json.RawMessage
		if err == nil {
			err = json.Unmarshal(encoded, &members)
		}
		if err != nil {
			return err
		}
		*meta = make(mcp.Meta, len(members))
		for key, value := range members {
			(*meta)[key] = value
		}
	}
	return nil
}

// metasOf returns those that are not empty.
func metasOf(result mcp.Result) (metas []*mcp.Meta) {
	add := func(meta *mcp.Meta) {
		if len(*meta) > 0 {
			metas = append(metas, meta)
		}
	}
	addContent := func(content mcp.Content) {
		switch c := content.(type) {
		case *mcp.TextContent:
			add(&c.Meta)
		case *mcp.ImageContent:
			add(&c.Meta)
		case *mcp.AudioContent:
			add(&c.Meta)
		case *mcp.ResourceLink:
			add(&c.Meta)
		case *mcp.EmbeddedResource:
			if add(&c.Meta); c.Resource != nil {
				add(&c.Resource.Meta)
			}
		}
	}
	switch result := result.(type) {
	case *mcp.CallToolResult:
		add(&result.Meta)
		for _, content := range result.Content {
			addContent(content)
		}
	case *mcp.ReadResourceResult:
		add(&result.Meta)
		for _, contents := range result.Contents {
			add(&contents.Meta)
		}
	case *mcp.GetPromptResult:
		add(&result.Meta)
		for _, message := range result.Messages {
			addContent(message.Content)
		}
	}
	return metas
}

// hideInCopies puts what is sent of a structured value in place of each text that is
// all of its JSON. The protocol asks for that copy, so methods write it themselves.
func hideInCopies(contents []mcp.Content, structured any, sent []byte) {
	for _, content := range contents {
		text, isText := content.(*mcp.TextContent)
		if !isText || text.Text == string(sent) || !strings.ContainsAny(text.Text, "{[") {
			continue
		}
		if own := canonical([]byte(text.Text)); own != nil && !bytes.Equal(own, canonical(sent)) {
			if whole, _ := json.Marshal(structured); bytes.Equal(own, canonical(whole)) {
				text.Text = string(sent)
			}
		}
	}
}

// canonical returns nil for what is no JSON.
func canonical(text []byte) []byte {
	sorted, err := jsontext.AppendFormat(nil, text, jsontext.ReorderRawObjects(true), jsontext.PreserveRawStrings(false))
	if err != nil {
		return nil
	}
	return sorted
}
