package serve

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
	"github.com/mcpgraft/mcpgraft/serve/internal/uris"
)

type resource struct {
	endpoint
	declared  *Resource
	pattern   *uris.Pattern
	variables properties
}

func (c *catalog) addResource(d *Resource) (err error) {
	r := &resource{declared: d, endpoint: endpoint{
		method:       methodReadResource,
		name:         cmp.Or(d.Name, d.URI),
		scopes:       d.Scopes,
		readOnly:     true,
		takesRequest: d.TakesRequest,
		input:        d.Input,
		pins:         d.Internal,
		result:       d.Result,
	}}
	if r.pattern, err = uris.Parse(d.URI); err == nil {
		r.variables, err = propertiesOf(d.Input)
	}
	if err != nil {
		return fmt.Errorf("resource %q: %w", d.URI, err)
	}
	normal := uris.Normalize(d.URI)
	if err := c.declare(d, &r.endpoint, d.URI, c.resourceByURI[d.URI] != nil || c.fixed[normal] != nil); err != nil {
		return err
	}
	c.resources, c.resourceByURI[d.URI] = append(c.resources, r), r
	if !r.pattern.IsTemplate() {
		c.fixed[normal] = r
		return nil
	}
	// The more specific goes first, or "files://{+path}" would take what is
	// meant for "files://{+path}/history".
	at, _ := slices.BinarySearchFunc(c.templates, r, func(a, b *resource) int {
		return cmp.Or(cmp.Compare(len(b.pattern.Bare), len(a.pattern.Bare)), cmp.Compare(a.rank, b.rank))
	})
	c.templates = slices.Insert(c.templates, at, r)
	return nil
}

func (r *resource) mimeType() string {
	byKind := ""
	switch r.result {
	case TextResult:
		byKind = "text/plain"
	case ObjectResult, ValueResult:
		byKind = "application/json"
	case BinaryResult:
		byKind = "application/octet-stream"
	}
	return cmp.Or(r.declared.MIMEType, byKind)
}

func (s *Server) readResource(ctx context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	if asked, ok := ctx.Value(askedURIKey{}).(string); ok {
		request = withURI(request, asked)
	}
	uri := request.Params.URI
	r, arguments := s.catalog.findResource(uri)
	if r == nil {
		return nil, mcp.ResourceNotFoundError(uri)
	}
	c := s.newCall(ctx, &r.endpoint, request, arguments)
	if err := c.read(ctx, uri); err != nil {
		return nil, err
	}
	defer c.result.reset()

	var result *mcp.ReadResourceResult
	switch c.result.form {
	case asSDK:
		result = c.result.sdk.(*mcp.ReadResourceResult)
	case asBinary:
		result = &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Blob: bytes.Clone(c.result.body.Bytes)}}}
	default:
		result = &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{Text: string(c.result.body.Bytes)}}}
	}
	for _, contents := range result.Contents {
		contents.URI, contents.MIMEType = cmp.Or(contents.URI, uri), cmp.Or(contents.MIMEType, r.mimeType())
	}
	result.CacheScope = cmp.Or(result.CacheScope, privateCache)
	return result, nil
}

// answerResource is readResource's counterpart on the direct path.
func (c *call) answerResource(ctx context.Context, r *resource, uri string) (direct.Result, *jsonrpc.Error) {
	if err := c.read(ctx, uri); err != nil {
		return nil, err
	}
	return func(dst []byte) []byte {
		defer c.result.reset()
		dst = direct.AppendString(append(dst, `"contents":[{"uri":`...), uri)
		if mimeType := r.mimeType(); mimeType != "" {
			dst = direct.AppendString(append(dst, `,"mimeType":`...), mimeType)
		}
		if body := c.result.body.Bytes; c.result.form == asBinary {
			dst = append(base64.StdEncoding.AppendEncode(append(dst, `,"blob":"`...), body), '"')
		} else {
			dst = direct.AppendString(append(dst, `,"text":`...), body)
		}
		return appendCacheMembers(append(dst, "}]"...), privateCache)
	}, nil
}

// read runs the call of a resource. A nil result means that there is none.
func (c *call) read(ctx context.Context, uri string) *jsonrpc.Error {
	failed := c.run(ctx)
	switch {
	case failed == nil && c.result.form != asAbsent:
		return nil
	case failed != nil && failed.outcome != notFound && failed.outcome != invalid:
		return failed.rpc()
	}
	missing, _ := errors.AsType[*jsonrpc.Error](mcp.ResourceNotFoundError(uri))
	if failed != nil {
		missing.Message += ": " + failed.Error()
	}
	return missing
}
