//go:build e2e && unix

package serve_test

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/mcpgraft/mcpgraft/serve/internal/engine"
)

// The upstream and location blocks are those of docs/deployment.md.
const nginxConfig = `
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 1024; }
http {
	access_log off;
	client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
	upstream mcp {
		server %[2]s max_fails=0;
		server %[3]s max_fails=0;
		keepalive 64;
		keepalive_timeout 1s;
	}
	server {
		listen %[1]s;
		location /mcp {
			proxy_pass http://mcp;
			proxy_http_version 1.1;
			proxy_set_header Connection "";
			proxy_set_header Host $host;
			client_max_body_size 16m;
		}
	}
}`

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

type replica struct {
	address string
	cmd     *exec.Cmd
	logs    []*transcript
}

func (r *replica) start(t *testing.T) {
	log := new(transcript)
	r.logs = append(r.logs, log)
	r.cmd = command(t, "--http", r.address, "--stateless")
	r.cmd.Env, r.cmd.Stderr = append(r.cmd.Env, engine.TokenVariable+"=replica-token"), log
	require.NoError(t, r.cmd.Start())
	awaitURL(t, log)
}

func (r *replica) stop(t *testing.T) {
	require.NoError(t, r.cmd.Process.Signal(syscall.SIGTERM))
	require.NoError(t, r.cmd.Wait())
}

func startNginx(t *testing.T, replicas []*replica) (url string) {
	dir, address := t.TempDir(), freeAddress(t)
	config := filepath.Join(dir, "nginx.conf")
	require.NoError(t, os.WriteFile(config, fmt.Appendf(nil, nginxConfig, address, replicas[0].address, replicas[1].address), 0o644))
	nginx := exec.CommandContext(t.Context(), "nginx", "-p", dir, "-c", config, "-e", "error.log")
	require.NoError(t, nginx.Start())
	t.Cleanup(func() { _ = nginx.Wait() })
	eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	return "http://" + address + "/mcp"
}

// mixedCall returns call number i, and the text that only its response holds.
func mixedCall(i int) (r request, text string, recorded bool) {
	era, text := eras[i%2], fmt.Sprintf("call-%d-end", i)
	record := object{"name": "record", "arguments": object{"text": text, "n": i % 7 * 3}}
	switch i / 2 % 5 {
	case 0:
		return newRequest(era, i, "resources/read", object{"uri": "sample://files/" + text}), text, false
	case 1:
		return newRequest(era, i, "prompts/get", object{"name": "review", "arguments": object{"text": text}}), text, false
	case 2:
		record["requestState"] = "" // Not plain, so it goes through the SDK.
	}
	return newRequest(era, i, "tools/call", record), text, true
}

func TestReplicasBehindNginxLoseNothingWhileRestarting(t *testing.T) {
	const calls, clients, restarts = 20_000, 64, 6
	replicas := []*replica{{address: freeAddress(t)}, {address: freeAddress(t)}}
	for _, r := range replicas {
		r.start(t)
	}
	url := startNginx(t, replicas)

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	group, ctx := errgroup.WithContext(ctx)
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	var next atomic.Int64
	for range clients {
		group.Go(func() error {
			for i := int(next.Add(1)); i <= calls; i = int(next.Add(1)) {
				r, text, _ := mixedCall(i)
				got, err := r.as("replica-token").send(ctx, client, url)
				if err != nil || string(got.ID) != fmt.Sprint(i) || !strings.Contains(got.Body, text) {
					return fmt.Errorf("call %d got %d %q: %w", i, got.Status, got.Body, err)
				}
			}
			return nil
		})
	}
	for turn := range restarts {
		for next.Load() < int64((turn+1)*calls/(restarts+2)) && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
		require.Less(t, next.Load(), int64(calls), "the load ended before the restarts did")
		replicas[turn%2].stop(t)
		replicas[turn%2].start(t)
	}
	require.NoError(t, group.Wait())

	runs := map[string]int{}
	for _, r := range replicas {
		r.stop(t)
		for _, log := range r.logs {
			assert.Contains(t, log.String(), "ran call-", "a replica's life served no call")
			for line := range strings.Lines(log.String()) {
				if _, text, ok := strings.Cut(line, "ran "); ok {
					runs[strings.TrimSpace(text)]++
				}
			}
		}
	}
	for i := 1; i <= calls; i++ {
		if _, text, recorded := mixedCall(i); recorded {
			require.Equal(t, 1, runs[text], "runs of %s", text)
		}
	}
	t.Logf("%d calls from %d clients answered across %d restarts; each of %d tool calls ran once", calls, clients, restarts, len(runs))
}

func TestReplicasBehindNginxNeverRunACallTwice(t *testing.T) {
	replicas := []*replica{{address: freeAddress(t)}, {address: freeAddress(t)}}
	for _, r := range replicas {
		r.start(t)
	}
	url := startNginx(t, replicas)
	record := func(text string) response {
		return toolCall(modern, 1, "record", `{"text": "`+text+`"}`).as("replica-token").post(t, url)
	}
	// nginx is readiest to retry on a connection that it has kept.
	for range 4 {
		require.Equal(t, "before", record("before").text())
	}
	assert.Equal(t, http.StatusBadGateway, record("crash").Status)
	ran := func(r *replica) bool { return strings.Contains(r.logs[0].String(), "ran crash") }
	eventually(t, "a replica has run it", func() bool { return slices.ContainsFunc(replicas, ran) })
	if !ran(replicas[0]) {
		slices.Reverse(replicas)
	}
	require.Error(t, replicas[0].cmd.Wait())

	for range 4 {
		assert.Equal(t, "after", record("after").text(), "the other replica serves")
	}
	replicas[1].stop(t)
	assert.False(t, ran(replicas[1]))
}
