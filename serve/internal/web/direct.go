package web

import (
	"context"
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
	reply := &reply{w: w}
	request.Header, request.Token, request.Notify = r.Header, x.token, reply.notify
	answer := h.config.Route(request)
	if answer == nil {
		return false
	}
	ctx := r.Context()
	if x.session != nil {
		var done context.CancelFunc
		if ctx, done = x.session.track(ctx, request.ID); done == nil {
			writeJSON(w, http.StatusBadRequest, direct.AppendError(nil, request.ID, direct.ErrDuplicateID))
			return true
		}
		defer done()
	}

	reply.keepAlive()
	request.Respond(ctx, answer, func(response []byte, failure *jsonrpc.Error) {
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
	if contentType != "application/json" && !strings.EqualFold(contentType, "application/json; charset=utf-8") ||
		!acceptsBoth(header.Get("Accept")) || header[lastEventHeader] != nil {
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

func acceptsBoth(accept string) bool {
	first, second, _ := strings.Cut(accept, ",")
	second = strings.TrimSpace(second)
	return first == "application/json" && second == eventStream ||
		first == eventStream && second == "application/json"
}
