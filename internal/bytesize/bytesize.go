// Package bytesize reads and prints sizes such as 16MiB, for flags and profiles alike.
package bytesize

import (
	"errors"
	"math"
	"strings"

	"github.com/dustin/go-humanize"
)

// A Size is a number of bytes, and the value of a flag.
type Size int

// Type names the value in a flag's help.
func (Size) Type() string { return "size" }

func (s Size) String() string {
	if s == 0 {
		return "0" // A flag's help then shows no default.
	}
	return humanize.IBytes(uint64(s))
}

// Set reads a number and its unit, such as 32KiB, 1.5 MB or 65,536.
func (s *Size) Set(text string) error {
	size, err := humanize.ParseBytes(strings.TrimSpace(text))
	// The library drops any comma, and so would read 1,5 as 15.
	afterComma := text[strings.LastIndex(text, ",")+1:]
	isDecimalComma := afterComma != text && len(afterComma)-len(strings.TrimLeft(afterComma, "0123456789")) != 3
	if err != nil || isDecimalComma || size > math.MaxInt/2 {
		return errors.New("want a size such as 4MiB")
	}
	*s = Size(size)
	return nil
}
