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
	request.Delivery = direct.Delivery{Address: r.RemoteAddr, Reply: &x.reply}
	answer := h.config.Route(request)
	if answer == nil {
		return false
	}
	reply.keepAlive()
	request.Respond(x.ctx, answer, func(response []byte, failure *jsonrpc.Error) {
		status := http.StatusOK
		if request.Modern && failure != nil && failure.Code == jsonrpc.CodeInvalidParams {
			status = http.StatusBadRequest
		}
		reply.finish(status, response)
	})
	return true
}

// plainHeaders reports whether the headers are beyond doubt right for request.
func plainHeaders(header http.Header, request *direct.Request) bool {
	contentType := header.Get("Content-Type")
	if contentType != jsonType && !strings.EqualFold(contentType, "application/json; charset=utf-8") ||
		header[lastEventHeader] != nil {
		return false
	}
	is := func(name, value string) bool { return len(header[name]) == 1 && header[name][0] == value }
	if !request.Modern {
		version := header.Get(versionHeader)
		return header[versionHeader] == nil ||
			is(versionHeader, version) && version < direct.ModernVersion && slices.Contains(versions, version)
	}
	return is(versionHeader, direct.ModernVersion) && is(methodHeader, request.Method) &&
		(request.Method == direct.ListTools || is(nameHeader, request.Name) && !strings.HasPrefix(request.Name, "=?"))
}
