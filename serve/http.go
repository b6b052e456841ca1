package serve

import (
	"context"
	"errors"
	"slices"

	"github.com/mcpgraft/mcpgraft/serve/internal/authn"
	"github.com/mcpgraft/mcpgraft/serve/internal/web"
)

// startHTTP starts the server with its endpoint at path, or at any if it is empty.
func (s *Server) startHTTP(ctx context.Context, wire WireFunc, path string) (err error) {
	if err := s.settings.validateAuth(); err != nil {
		return err
	}
	if err := s.start(ctx, wire); err != nil {
		return err
	}
	config := web.Config{
		SDK:         s.sdk,
		Route:       s.router(),
		Scopes:      s.catalog.scopesOf,
		Path:        path,
		Open:        s.settings.noAuth,
		Origins:     s.settings.origins,
		Hosts:       s.settings.hosts,
		MaxRequest:  s.settings.limits.RequestBytes,
		MaxCalls:    s.settings.limits.Calls,
		SessionIdle: s.settings.limits.SessionIdle,
	}
	if !s.settings.stateless && s.callsBack() {
		config.MaxSessions = s.settings.limits.Sessions
	}
	if s.settings.auth.IsSet() {
		defer context.AfterFunc(ctx, s.end)()
		if config.Guard, err = authn.New(s.lifetime, s.settings.auth, s.catalog.allScopes(), s.logger); err != nil {
			return err
		}
	}
	s.web, err = web.New(config)
	return err
}

func (s settings) validateAuth() error {
	if s.noAuth && s.auth.IsSet() {
		return errors.New("--no-auth cannot go with --auth-issuer or a token in " + tokenVariable)
	}
	return s.auth.Validate()
}

// callsBack reports whether the server may have to reach a client unasked,
// which before protocol 2026-07-28 takes a session.
func (s *Server) callsBack() bool {
	d := s.definition
	return s.settings.host != nil ||
		slices.ContainsFunc(d.Tools, func(t *Tool) bool { return t.TakesRequest }) ||
		slices.ContainsFunc(d.Prompts, func(p *Prompt) bool { return p.TakesRequest }) ||
		slices.ContainsFunc(d.Resources, func(r *Resource) bool { return r.TakesRequest || r.Subscribe })
}
