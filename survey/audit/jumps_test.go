package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"canvass/survey/finding"
)

// Each jump passes over the next, so the last question depends on all of them.
func TestALongChainOfJumpsIsListedAsUnchecked(t *testing.T) {
	const jumps = 220
	var spec, program strings.Builder
	for i := 1; i <= jumps+2; i++ {
		fmt.Fprintf(&spec, "Q%d. Did you travel in week %[1]d?\nSINGLE SELECT\n1. Yes\n2. No\n\n", i)
		fmt.Fprintf(&program, `<label label="L%d"/><radio label="Q%[1]d"><title>Did you travel in week %[1]d?</title>`+
			`<row label="r1">Yes</row><row label="r2">No</row></radio><suspend/>`+"\n", i)
		if i <= jumps {
			fmt.Fprintf(&spec, "IF Q%d=2 SKIP TO Q%d\n\n", i, i+2)
			fmt.Fprintf(&program, `<goto cond="Q%d.r2" target="L%d"/>`+"\n", i, i+2)
		}
	}
	report := run(t, readSpec(t, "q.txt", []byte(spec.String())), "<survey>\n"+program.String()+"</survey>")
	listed := slices.ContainsFunc(report.Unchecked, func(u finding.Unchecked) bool { return u.Label == fmt.Sprint("Q", jumps+1) })
	if len(report.Issues) > 0 || !listed {
		t.Errorf("got %s with unchecked %v", describe(report.Issues), report.Unchecked)
	}
}
