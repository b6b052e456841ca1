package profile

import (
	"regexp"
	"slices"
	"strings"
)

// uriExpression matches one expression of a URI template, as its operator and variables.
var uriExpression = regexp.MustCompile(`\{([+#./;?&]?)([^}]*)\}`)

// fitURI takes the variables that callers may no longer give out of a resource's
// query. One in its path cannot go, and one that is now required cannot come.
func (r *resolver) fitURI(key string, it *item, call Call) {
	given := map[string]bool{}
	opensQuery := false
	it.resource = new(*it.resource)
	it.resource.URI = uriExpression.ReplaceAllStringFunc(it.resource.URI, func(expression string) string {
		groups := uriExpression.FindStringSubmatch(expression)
		operator, variables := groups[1], strings.Split(groups[2], ",")
		variables = slices.DeleteFunc(variables, func(variable string) bool {
			name, _, _ := strings.Cut(strings.TrimSuffix(variable, "*"), ":")
			given[name] = call.Input.Property(name) != nil
			if !given[name] && operator != "?" && operator != "&" {
				r.breaches.Addf(it.at, "in %s, callers may not give %s, but %s has it in the path of its URI; %s", key, name, it, r.howToExclude(it)).Kind = NeedsFilter
				return false
			}
			return !given[name]
		})
		if operator == "&" && opensQuery {
			operator = "?"
		}
		if opensQuery = len(variables) == 0 && operator == "?"; len(variables) == 0 {
			return ""
		}
		return "{" + operator + strings.Join(variables, ",") + "}"
	})
	for _, p := range call.Input.Properties {
		if p.Required && !given[p.Name] {
			r.breaches.Addf(it.at, "in %s, callers must give %s, but the URI of %s has no variable for it; %s", key, p.Name, it, r.howToExclude(it)).Kind = NeedsFilter
		}
	}
}
