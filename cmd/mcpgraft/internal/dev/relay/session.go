package relay

import (
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// lists are the capabilities that have a list.
var lists = []string{"tools", "prompts", "resources"}

// A session is what the client has set up, and a new server must be told.
// Before protocol 2026-07-28 that is the handshake and what follows it. From then
// on there are only streams.
type session struct {
	initialize, initialized, logLevel *message
	// subscriptions are by URI, and streams by ID.
	subscriptions map[string]*message
	streams       map[string]*stream
}

// A stream is a subscriptions/listen request, which stays unanswered while it is open.
type stream struct {
	request *message
	state   streamState
}

// Nothing may be sent on a stream until it is acknowledged.
type streamState int

const (
	requested    streamState = iota
	missedChange             // as requested, and the lists have changed since
	acknowledged
)

func newSession() session {
	return session{subscriptions: map[string]*message{}, streams: map[string]*stream{}}
}

func (s *session) record(m *message) {
	switch m.Method {
	case methodInitialize:
		if s.initialized == nil {
			s.initialize = m
		}
	case "notifications/initialized":
		s.initialized = m
	case "logging/setLevel":
		s.logLevel = m
	case "resources/subscribe":
		s.subscriptions[key(members(m.Params)["uri"])] = m
	case "resources/unsubscribe":
		delete(s.subscriptions, key(members(m.Params)["uri"]))
	case methodListen:
		s.streams[key(m.ID)] = &stream{request: m}
	}
}

// history returns the messages that bring a new server to where the last one was.
func (s *session) history() []*message {
	all := slices.AppendSeq([]*message{s.initialize, s.initialized, s.logLevel}, maps.Values(s.subscriptions))
	for _, open := range s.streams {
		all = append(all, open.request)
	}
	return slices.DeleteFunc(all, func(m *message) bool { return m == nil })
}

// listsChanged returns the notifications that tell the client to list again.
func (s *session) listsChanged() (notices []*message) {
	if s.initialized != nil {
		for _, list := range lists {
			notices = append(notices, listChanged(list, object{}))
		}
	}
	for _, open := range s.streams {
		if open.state == acknowledged {
			notices = append(notices, open.listsChanged()...)
		} else {
			open.state = missedChange
		}
	}
	return notices
}

func (s *stream) listsChanged() (notices []*message) {
	for _, list := range lists {
		if string(members(s.wanted())[list+"ListChanged"]) == "true" {
			notices = append(notices, listChanged(list, object{"_meta": encode(object{mcp.MetaKeySubscriptionID: s.request.ID})}))
		}
	}
	return notices
}

func (s *stream) wanted() jsontext.Value {
	return members(s.request.Params)["notifications"]
}

func listChanged(list string, params object) *message {
	return notification("notifications/"+list+"/list_changed", params)
}

// acknowledge returns what the client gets for a server's acknowledgement of a
// stream: only the first, and with all that it asked for, which a later server may have.
func (s *session) acknowledge(m *message) []*message {
	params := members(m.Params)
	open := s.streams[key(members(params["_meta"])[mcp.MetaKeySubscriptionID])]
	if open == nil || open.state == acknowledged {
		return nil
	}
	params["notifications"] = open.wanted()
	notices := []*message{notification(m.Method, params)}
	if open.state == missedChange {
		notices = append(notices, open.listsChanged()...)
	}
	open.state = acknowledged
	return notices
}

// withAllLists makes a server's introduction declare every list as one that can
// change. A client reads it once, and the first prompt may be written after that.
func withAllLists(result jsontext.Value) jsontext.Value {
	introduction := members(result)
	capabilities := members(introduction["capabilities"])
	for _, list := range lists {
		capability := members(capabilities[list])
		capability["listChanged"] = jsontext.Value("true")
		capabilities[list] = encode(capability)
	}
	introduction["capabilities"] = encode(capabilities)
	return encode(introduction)
}
