package registry

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/mcpgraft/mcpgraft/internal/bind"
	"github.com/mcpgraft/mcpgraft/internal/suggest"
)

// CheckValue puts a value through the binder that the server will use, and
// returns it as the method would get it.
func (t Types) CheckValue(s Shape, value jsontext.Value) (jsontext.Value, error) {
	if value.Kind() == 'n' {
		return nil, errors.New("null is not a value")
	}
	schema, err := bind.Compile(t.valueRules(s, Shape.enforcedAsWritten))
	if err != nil {
		return nil, err
	}
	checked, err := schema.Check(value, bind.Options{})
	if refusal, ok := errors.AsType[*bind.Error](err); ok {
		var lines []string
		for _, problem := range refusal.Problems {
			lines = append(lines, strings.TrimPrefix(problem.Path+": "+problem.Message, ": "))
		}
		return nil, errors.New(strings.Join(lines, "; "))
	}
	return checked, err
}

func (t Types) checkValues(what string, s Shape, values []jsontext.Value) ([]jsontext.Value, error) {
	checked := make([]jsontext.Value, len(values))
	for i, value := range values {
		var err error
		if checked[i], err = t.CheckValue(s, value); err != nil {
			return nil, fmt.Errorf("%s %s does not fit: %w", what, value, err)
		}
	}
	return checked, nil
}

// goOnlySyntax matches flags, classes and escapes that RE2 has and ECMA-262 lacks.
var goOnlySyntax = regexp.MustCompile(`(^|[^\\])(\\\\)*(\(\?[imsUP-]|\[:\^?[a-z]+:\]|\\[AzQC]|\\[pP][^{]|\\x\{)`)

// CheckStringForm says why a pattern or format cannot be used, or returns nil.
func CheckStringForm(pattern, format string) error {
	if _, err := regexp.Compile(pattern); err != nil {
		return fmt.Errorf("pattern does not compile: %w", err)
	}
	if match := goOnlySyntax.FindStringSubmatch(pattern); match != nil {
		return fmt.Errorf("pattern uses %s, which the JavaScript patterns of clients do not have", match[3])
	}
	if format != "" && !slices.Contains(bind.Formats(), format) {
		return fmt.Errorf("format %q is not a standard format that the server checks%s", format, suggest.Hint(format, bind.Formats()))
	}
	return nil
}
