package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mcpgraft/mcpgraft/serve/internal/direct"
)

var versions = mcp.SupportedProtocolVersions()

// serveDirect answers a plain request, and reports whether it was one.
func (h *Handler) serveDirect(w http.ResponseWriter, r *http.Request, x *exchange, request *direct.Request) bool {
	if request == nil || h.config.Route == nil || !plainHeaders(r.Header, request) ||
		x.stateful && (x.session == nil || request.Modern) {
		return false
	}
	reply := &reply{w: w, forms: x.forms}
	request.Header, request.Token, request.Notify = r.Header, x.token, reply.notify
	request.Delivery = direct.Delivery{Address: r.RemoteAddr, Request: &x.body.claim, Reply: &x.reply, Cancel: x.cancel}
	if x.stateful && x.forms.stream {
		request.Session = x.session.sdk
	}
	answer := h.config.Route(request)
	if answer == nil {
		return false
	}
	// Once it has run, it is too late to refuse it for memory.
	if request.Handover != nil {
		if err := x.body.claim.Reach(direct.SDKWeight(x.text)); err != nil {
			refuseMemory(w, err)
			return true
		}
	}
	ctx := x.ctx
	if request.Handover != nil && request.Session != nil {
		var end func()
		ctx, end = h.withSideStream(r, x, reply)
		defer end()
	}
	reply.keepAlive()
	if !request.Respond(ctx, answer, func(response []byte, failure *jsonrpc.Error) { reply.finish(statusOf(request, failure), response) }) {
		x.handover, x.isStreaming = request.Handover, reply.abandon()
		return false
	}
	return true
}

func statusOf(request *direct.Request, failure *jsonrpc.Error) int {
	switch {
	case failure == nil:
	case failure.Code == mcp.CodeUnsupportedProtocolVersion:
		return http.StatusBadRequest
	case !request.Modern:
	case failure.Code == jsonrpc.CodeInvalidParams, failure.Code == mcp.CodeMissingRequiredClientCapabilities:
		return http.StatusBadRequest
	case failure.Code == jsonrpc.CodeMethodNotFound:
		return http.StatusNotFound
	}
	return http.StatusOK
}

// plainHeaders reports whether the headers are beyond doubt right for request.
func plainHeaders(header http.Header, request *direct.Request) bool {
	contentType := first(header["Content-Type"])
	if contentType != jsonType && !strings.EqualFold(contentType, "application/json; charset=utf-8") ||
		header[lastEventHeader] != nil {
		return false
	}
	version := header[versionHeader]
	if !request.Modern {
		return version == nil || len(version) == 1 && version[0] < direct.ModernVersion && slices.Contains(versions, version[0])
	}
	is := func(values []string, value string) bool { return len(values) == 1 && values[0] == value }
	return is(version, direct.ModernVersion) && is(header[methodHeader], request.Method) &&
		(request.Method == direct.ListTools || is(header[nameHeader], request.Name) && !strings.HasPrefix(request.Name, "=?"))
}
