package engine

import (
	"context"
	"math"
	"net/netip"

	"github.com/mcpgraft/mcpgraft/serve/internal/pace"
)

// paced holds each caller to a rate.
func paced(rate pace.Rate, next step) step {
	if rate == (pace.Rate{}) {
		return next
	}
	limiter := pace.NewLimiter(rate)
	return func(ctx context.Context, c *call) result {
		if wait := limiter.Take(c.callerKey()); wait > 0 {
			return failed(fail(rateLimited, "you are past the rate limit of %v; the call was not run, so try again in %.0fs", rate, math.Ceil(wait.Seconds())))
		}
		return next(ctx, c)
	}
}

// callerKey tells callers apart by their tokens, or else by where they call from.
func (c *call) callerKey() string {
	if c.peer.isIndividual() {
		return "user " + c.peer.subject()
	}
	from, _ := netip.ParseAddrPort(c.delivery.Address)
	address := from.Addr().Unmap()
	if address.Is6() {
		// One machine commonly has a whole network of these.
		network, _ := address.Prefix(64)
		return network.String()
	}
	return address.String()
}
