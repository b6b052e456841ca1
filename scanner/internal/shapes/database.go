package shapes

import (
	"go/types"
	"slices"

	"github.com/mcpgraft/mcpgraft/internal/wire"
	"github.com/mcpgraft/mcpgraft/registry"
	"github.com/mcpgraft/mcpgraft/scanner/internal/gotypes"
)

// pgtypes has those of pgx's types that are more than a value and its Valid flag.
var pgtypes = map[string]struct{ input, output registry.Shape }{
	"UUID":        {uuid, uuid},
	"Date":        {text("", registry.Keywords{Format: "date"}), text(`A date, or "infinity" with or without a minus.`, registry.Keywords{})},
	"Timestamptz": {text("", registry.Keywords{Format: "date-time"}), text(`An RFC 3339 time, or "infinity" with or without a minus.`, registry.Keywords{})},
	// PostgreSQL would drop a zone without a word.
	"Timestamp": {
		text(`A time with no zone, such as "2027-01-02T10:00:00".`, registry.Keywords{Pattern: `^[0-9]{4}-[0-9]{2}-[0-9]{2}T` + timeOfDay + `$`}),
		text("A time with no zone.", registry.Keywords{}),
	},
	"Time": {text(`A time of day such as "10:30:00".`, registry.Keywords{Pattern: `^` + timeOfDay + `$`}), text("A time of day.", registry.Keywords{})},
	"Interval": {
		text(`An interval such as "1 mon 2 days 03:00:00".`, registry.Keywords{Pattern: `^(-?[0-9]{1,8} (years?|mons?|days?)( |$))*(-?[0-9]{1,9}:[0-5][0-9]:` + seconds + `)?$`, MinLength: new(uint64(1))}),
		text("An interval.", registry.Keywords{}),
	},
	"Numeric": {registry.Shape{Type: registry.TypeNumber}, registry.Shape{Hint: `A number, or a string such as "NaN", or null.`}},
	"Point":   {text(`A point such as "(1.5,2)".`, registry.Keywords{}), text("", registry.Keywords{})},
}

const (
	seconds   = `[0-5][0-9](\.[0-9]{1,6})?`
	timeOfDay = `([01][0-9]|2[0-3]):[0-5][0-9]:` + seconds
)

// database returns the shape of a database driver's type: its plain value, or null.
func (d *Describer) database(t *types.Named, at site) (registry.Shape, bool) {
	name, isPgtype := t.Obj().Name(), t.Obj().Pkg().Path() == wire.PgtypePath
	shapes, isListed := pgtypes[name]
	marshalsItself := d.jsonMethod(t) != nil || d.textMethod(t) != nil
	switch {
	case d.direction == Output && !marshalsItself && gotypes.HasMethod(t, "LastInsertId") && gotypes.HasMethod(t, "RowsAffected"):
		shape := execResult(registry.Property{Name: "last_insert_id", Shape: registry.NumberShape("int64")})
		shape.Nullable = types.IsInterface(t)
		return shape, true
	case d.direction == Output && gotypes.Is(t, "github.com/jackc/pgx/v5/pgconn", "CommandTag"):
		return execResult(), true
	case isPgtype && isListed && d.direction == Input:
		return orNull(shapes.input), true
	case isPgtype && isListed:
		return orNull(shapes.output), true
	case isPgtype && slices.Contains(wire.PostgresTexts, name):
		return orNull(text("As PostgreSQL writes it.", registry.Keywords{})), true
	}
	structure, isStruct := t.Underlying().(*types.Struct)
	if !isStruct || structure.NumFields() != 2 || !structure.Field(0).Exported() || structure.Field(1).Name() != "Valid" || !IsSQLNull(t) || (!isPgtype && marshalsItself) {
		return registry.Shape{}, false
	}
	return orNull(d.shape(structure.Field(0).Type(), at)), true
}

func execResult(more ...registry.Property) registry.Shape {
	rows := registry.Property{Name: "rows_affected", Shape: registry.NumberShape("int64")}
	return registry.Shape{Type: registry.TypeObject, Properties: append([]registry.Property{rows}, more...)}
}
