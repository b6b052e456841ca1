// Package pg is what sqlc writes for pgx, with directives in its queries.
package pg

import (
	"context"

	"github.com/jackc/pgx/v5/pgxpool"
)

//mcp:instance
//mcp:param url env=DATABASE_URL
func Connect(ctx context.Context, url string) (*pgxpool.Pool, error) {
	return pgxpool.New(ctx, url)
}
