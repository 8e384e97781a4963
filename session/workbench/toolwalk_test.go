package workbench_test

import (
	"encoding/json"
	"strings"
	"testing"

	"canvass/session/api"
	"canvass/session/workbench"
)

func TestTheAgentWalksTheUnsavedBuffer(t *testing.T) {
	p := opened(t, writeProgram(t, `<survey>
<number label="Age" optional="0" title="Age?"/><suspend/>
<term label="young" cond="Age.val lt 18"/>
<radio label="Tea" title="Tea?"><row label="r1">Yes</row><row label="r2">No</row></radio><suspend/>
<text label="Why" cond="Tea.r1" title="Why not?"/>
</survey>`))
	walk := func(input string, want ...string) {
		t.Helper()
		output, err := p.RunTool(t.Context(), workbench.Caller{}, api.WalkTool, json.RawMessage(input))
		check(t, err)
		for _, part := range want {
			if !strings.Contains(string(output), part) {
				t.Errorf("got %s, without %s", output, part)
			}
		}
	}
	// The age that is not given is chosen so as to get past the screener.
	const noTea = `{"answers": [{"question": "Tea", "row": "r2"}], "through": "Why"}`
	walk(noTea, `"shown":["Age","Tea"]`, `"end":"complete"`, `Tea.r1 is false (Tea: r2 (No))`)
	p.edit(t, `cond="Tea.r1"`, `cond="Tea.r2"`)
	walk(noTea, `"shown":["Age","Tea","Why"]`)
	walk(`{"answers": [{"question": "Age", "text": "17"}]}`, `"end":"terminate"`, `"end_at":"young"`)
	walk(`{"answers": [{"question": "Tea", "row": "r1"}]}`, `"shown":["Age","Tea"]`)
}
