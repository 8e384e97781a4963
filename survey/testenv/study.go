package testenv

import (
	"fmt"
	"strings"
)

// RoutedStudy writes a text questionnaire and its program, in sections of ten
// questions, each with a terminate, a jump, a mask, a pipe and three conditions.
// One section in ten has a fault.
func RoutedStudy(questions int) (spec, program string) {
	const (
		brands    = "1. Alder@\n2. Birch@\n3. Cedar@\n4. Elm@\n5. Fir@\n6. Hazel@\n"
		brandRows = `<row label="r1">Alder@</row><row label="r2">Birch@</row><row label="r3">Cedar@</row><row label="r4">Elm@</row><row label="r5">Fir@</row><row label="r6">Hazel@</row>`
		yes       = " [SINGLE SELECT]\n1. Yes\n2. No\n3. Not sure\n\n"
		yesRows   = `</title><row label="r1">Yes</row><row label="r2">No</row><row label="r3">Not sure</row></radio><suspend/>` + "\n"
	)
	const section = "Q@0. How many years have you used product @? [NUMERIC; RANGE 0-60]\n[TERMINATE IF OVER 50]\n\n" +
		"Q@1. Which brands of product @ do you know? [MULTI-SELECT]\n" + brands + "9. None of these [EXCLUSIVE; SKIP TO Q@6]\n\n" +
		"Q@2. Which one do you buy most of product @? [SINGLE SELECT] [SHOW ONLY THOSE SELECTED AT Q@1]\n" + brands + "\n" +
		"Q@3. Would you recommend [INSERT Q@2 BRAND] for product @?" + yes +
		"Q@4. Have you told anyone about product @? [ASK IF Q@3=1 AND Q@0 > 4]" + yes +
		"Q@5. Did they listen about product @? [ASK IF Q@4=1,3]" + yes +
		"Q@6. Is product @ dear?" + yes + "Q@7. Is product @ worth it? [ASK IF Q@6=1,2]" + yes +
		"Q@8. Is product @ easy to find?" + yes + "Q@9. Will you keep product @?" + yes
	const block = `<number label="Q@0" optional="0" verify="range(0,60)"><title>How many years have you used product @?</title></number><suspend/>
<term label="t@" cond="Q@0.ival ge 51"/>
<checkbox label="Q@1" atleast="1"><title>Which brands of product @ do you know?</title>` + brandRows + `<row label="r9" exclusive="1">None of these</row></checkbox><suspend/>
<goto cond="Q@1.r9" target="Q@6"/>
<radio label="Q@2" rowCond="Q@1[row]"><title>Which one do you buy most of product @?</title>` + brandRows + `</radio><suspend/>
<radio label="Q@3" cond="Q@2.any"><title>Would you recommend [pipe: Q@2] for product @?` + yesRows +
		`<radio label="Q@4" cond="Q@3.r1 and Q@0.ival gt 4"><title>Have you told anyone about product @?` + yesRows +
		`<radio label="Q@5" cond="Q@4.any and not Q@4.r2"><title>Did they listen about product @?` + yesRows +
		`<radio label="Q@6"><title>Is product @ dear?` + yesRows + `<radio label="Q@7" cond="not Q@6.r3"><title>Is product @ worth it?` + yesRows +
		`<radio label="Q@8"><title>Is product @ easy to find?` + yesRows + `<radio label="Q@9"><title>Will you keep product @?` + yesRows
	var text, xml strings.Builder
	for i := range questions / 10 {
		written := block
		if i%10 == 9 {
			written = strings.Replace(block, "gt 4", "ge 4", 1)
		}
		text.WriteString(strings.ReplaceAll(section, "@", fmt.Sprint(i+1)))
		xml.WriteString(strings.ReplaceAll(written, "@", fmt.Sprint(i+1)))
	}
	return text.String(), "<survey>\n" + xml.String() + "</survey>\n"
}
