package web

import (
	"net/http"
	"strings"
)

const (
	jsonType    = "application/json"
	eventStream = "text/event-stream"
	bothForms   = jsonType + ", " + eventStream
)

// forms are those of a response that a client takes. The protocol asks it to
// take both, but scripts and gateways often do not.
type forms struct{ json, stream bool }

func formsOf(header http.Header, method string) (f forms) {
	accept := strings.Join(header["Accept"], ",")
	switch accept {
	case bothForms:
		return forms{json: true, stream: true}
	case "":
		return forms{json: true, stream: method == "subscriptions/listen"}
	}
	for item := range strings.SplitSeq(strings.ToLower(accept), ",") {
		mediaType, _, _ := strings.Cut(item, ";")
		switch strings.TrimSpace(mediaType) {
		case jsonType, "application/*":
			f.json = true
		case eventStream, "text/*":
			f.stream = true
		case "*/*":
			f = forms{json: true, stream: true}
		}
	}
	return f
}
