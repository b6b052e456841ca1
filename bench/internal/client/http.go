package client

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os/exec"
	"time"
)

const startTimeout = 30 * time.Second

type streamable struct {
	client *http.Client
	url    string
	era    Era
	header http.Header
	// session is set by the handshake, before any concurrent call.
	session string
}

func startHTTP(ctx context.Context, cmd *exec.Cmd, era Era, header http.Header) (*streamable, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	addr := free.Addr().String()
	free.Close()
	cmd.Args = append(cmd.Args, "--http", addr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
		conn, err := net.Dial("tcp", addr)
		if err == nil {
			conn.Close()
			break
		}
		if ctx.Err() != nil || time.Since(start) > startTimeout {
			return nil, err
		}
	}
	transport := &http.Transport{MaxIdleConnsPerHost: 256, DisableCompression: true}
	return &streamable{client: &http.Client{Transport: transport}, url: "http://" + addr + "/mcp", era: era, header: header}, nil
}

func (s *streamable) exchange(r Request, _ int64, message []byte, reply *bytes.Buffer) error {
	request, err := http.NewRequest(http.MethodPost, s.url, bytes.NewReader(message))
	if err != nil {
		return err
	}
	maps.Copy(request.Header, s.header)
	set := func(name, value string) {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	set("Content-Type", "application/json")
	set("Accept", "application/json, text/event-stream")
	set("Mcp-Protocol-Version", string(s.era))
	set("Mcp-Session-Id", s.session)
	if s.era == Modern {
		set("Mcp-Method", r.Method)
		set("Mcp-Name", r.Name)
	}

	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if _, err := reply.ReadFrom(response.Body); err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		return fmt.Errorf("%s: %.300s", response.Status, reply)
	}
	if r.Method == "initialize" {
		s.session = response.Header.Get("Mcp-Session-Id")
	}
	if response.Header.Get("Content-Type") == "text/event-stream" {
		_, data, _ := bytes.Cut(reply.Bytes(), []byte("data: "))
		reply.Next(reply.Len() - len(data))
	}
	return nil
}
