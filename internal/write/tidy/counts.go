package tidy

import (
	"iter"

	"github.com/sitemapctl/sitemapctl/internal/judge/catalogue"
)

// Counts adds up occurrences by rule. The zero value has none.
type Counts struct{ byRule map[*catalogue.Rule]int }

// Add counts n more.
func (c *Counts) Add(rule *catalogue.Rule, n int) {
	if c.byRule == nil {
		c.byRule = map[*catalogue.Rule]int{}
	}
	c.byRule[rule] += n
}

// Of is the count of one rule.
func (c *Counts) Of(rule *catalogue.Rule) int { return c.byRule[rule] }

// All gives the counts above zero, in the order of the catalogue.
func (c *Counts) All() iter.Seq2[*catalogue.Rule, int] {
	return func(yield func(*catalogue.Rule, int) bool) {
		for _, rule := range catalogue.All() {
			if n := c.byRule[rule]; n > 0 && !yield(rule, n) {
				return
			}
		}
	}
}
