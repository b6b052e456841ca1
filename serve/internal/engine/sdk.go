package engine

import (
	"context"
	"math"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
	"github.com/mcpgraft/mcpgraft/serve/spec"
)

// register puts the catalog on the user's SDK server, or on a new one.
func (s *Server) register() {
	if s.sdk = s.settings.Host; s.sdk == nil {
		s.sdk = mcp.NewServer(s.implementation, s.sdkOptions())
		s.sdk.AddReceivingMiddleware(s.serveOwnTools, s.matchOwnResources)
	}
	s.sdk.AddReceivingMiddleware(forRevision, s.arrangeLists, s.guardSubscriptions, s.subscriptions.track)
	s.registerTools(s.catalog.tools)
	for _, r := range s.catalog.resources {
		s.registerResource(r)
	}
	for _, p := range s.catalog.prompts {
		s.registerPrompt(p)
	}
}

func (s *Server) sdkOptions() *mcp.ServerOptions {
	c := s.catalog
	options := &mcp.ServerOptions{
		Instructions: s.definition.Instructions,
		// Pages would be cut by name, before lists are put in order.
		PageSize: math.MaxInt32 - 1,
		Capabilities: &mcp.ServerCapabilities{
			Tools:   &mcp.ToolCapabilities{ListChanged: true},
			Logging: &mcp.LoggingCapabilities{}, //nolint:staticcheck // Earlier clients still use it.
		},
	}
	if len(c.prompts)+len(c.templates) > 0 {
		options.CompletionHandler = s.complete
	}
	if slices.ContainsFunc(c.resources, func(r *resource) bool { return r.declared.Subscribe }) {
		options.SubscribeHandler = s.checkResourceExists
		options.UnsubscribeHandler = func(context.Context, *mcp.UnsubscribeRequest) error { return nil }
	}
	return options
}

// needsSDK reports whether a call may use the SDK's session or types.
func (e *endpoint) needsSDK() bool {
	return e.takesRequest || e.result == spec.SDKResult
}

// needsSDK also holds if the SDK has to compare HTTP headers with arguments.
func (t *tool) needsSDK() bool {
	return t.endpoint.needsSDK() || t.mirrorsHeaders
}

func (s *Server) registerTools(tools []*tool) {
	for _, t := range tools {
		if s.settings.Host != nil || t.needsSDK() {
			s.registerTool(t)
		}
	}
}

func (s *Server) registerTool(t *tool) { s.sdk.AddTool(t.entry().ForSDK(), s.callTool) }

func (s *Server) registerPrompt(p *prompt) { s.sdk.AddPrompt(p.describe(), s.getPrompt) }

func (s *Server) registerResource(r *resource) {
	d := r.declared
	if !r.pattern.IsTemplate() {
		s.sdk.AddResource(&mcp.Resource{URI: d.URI, Name: r.name, Description: d.Description, MIMEType: r.mimeType}, s.readResource)
	} else {
		s.sdk.AddResourceTemplate(&mcp.ResourceTemplate{URITemplate: d.URI, Name: r.name, Description: d.Description, MIMEType: r.mimeType}, s.readResource)
	}
}

// serveOwnTools serves the tools that are not registered. Registering one makes
// the SDK decode its schemas four times, which would be most of starting up.
func (s *Server) serveOwnTools(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if request, ok := request.(*mcp.CallToolRequest); ok {
			if t := s.catalog.toolByName[request.Params.Name]; t == nil || !t.needsSDK() {
				return s.callTool(ctx, request)
			}
		}
		return next(ctx, method, request)
	}
}

func answerSDK[R mcp.Result](ctx context.Context, c *call) (none R, _ error) {
	if result := c.delivery.Handover.Take(); result != nil {
		return result.(R), nil
	}
	reply, err := c.answer(ctx)
	if err != nil {
		return none, err
	}
	return reply.forSDK().(R), nil
}

func (s *Server) newCall(ctx context.Context, e *endpoint, request mcp.Request, arguments []byte) *call {
	return &call{
		server:    s,
		endpoint:  e,
		arguments: arguments,
		peer:      peerOf(ctx, request),
		meta:      request.GetParams().GetMeta(),
		isModern:  isModern(request.GetParams().GetMeta()),
		progress:  progress{token: request.GetParams().GetMeta()[progressToken], send: request.GetSession().(*mcp.ServerSession).NotifyProgress},
		request:   request,
		id:        request.GetID(),
		delivery:  direct.DeliveryOf(ctx),
	}
}

// Request returns the SDK's request for the call in ctx, or nil.
func Request(ctx context.Context) mcp.Request {
	if c := callOf(ctx); c != nil {
		return c.request
	}
	return nil
}

// Sessions counts the SDK's open sessions.
func (s *Server) Sessions() int { return len(slices.Collect(s.sdk.Sessions())) }
