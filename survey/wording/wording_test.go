package wording_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"canvass/survey/wording"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"Don’t know…", "DON'T KNOW...", true},
		{"Cafe\u0301 & bar", "Café and bar", true},
		{"$1,000–$2,000", "$1000 - $2000", true},
		{"18 to 24", "18-24", true},
		{"你喜欢茶吗？", "你喜欢 茶 吗?", true},
		{"Rate [INSERT BRAND] now", "Rate ${p.brands['a']} now", true},
		{"Rate <BRAND> now", "Rate Bank of Now now", true},
		{"Rate {brand} now", "Rate [pipe: Q1] highly now", false},
		{"1-23", "12-3", false},
		{"1.5", "15", false},
		{"-2", "2", false},
		{"65", "65+", false},
		{"£5", "$5", false},
		{"< 5", "> 5", false},
		{"schon", "schön", false},
	} {
		if got := wording.Same(wording.Words(c.a), wording.Words(c.b)); got != c.same {
			t.Errorf("%q and %q: got %v", c.a, c.b, got)
		}
	}
}

func TestStockHints(t *testing.T) {
	for text, stock := range map[string]bool{
		"Please select all that apply.": true, "Choose up to three": true, "Mehrfachnennungen möglich": true, "Plusieurs réponses possibles": true,
		"Seleccione una sola respuesta": true, "Select the least important": false, "Include online purchases.": false, "Up to you": false,
	} {
		if wording.IsStockHint(wording.Words(text)) != stock {
			t.Errorf("%q: want %v", text, stock)
		}
	}
}

func TestLabel(t *testing.T) {
	for _, labels := range [][2]string{{"S1", "QS1"}, {"Q.7", "q07"}, {"3.2", "Q3_2"}, {"Q12b", "q12_B"}} {
		if wording.Label(labels[0]) != wording.Label(labels[1]) {
			t.Errorf("%v differ", labels)
		}
	}
	if wording.Label("Q3_2") == wording.Label("Q32") {
		t.Error("Q3_2 is Q32")
	}
}

func TestChangesTurnOneTextIntoTheOther(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 12)
	rapid.Check(t, func(t *rapid.T) {
		a, b := words.Draw(t, "a"), words.Draw(t, "b")
		got := slices.Clone(a)
		for _, c := range slices.Backward(wording.Changes(a, b)) {
			got = slices.Replace(got, c.A, c.AEnd, b[c.B:c.BEnd]...)
		}
		if !slices.Equal(got, b) {
			t.Fatalf("got %v", got)
		}
	})
}

func FuzzTokens(f *testing.F) {
	f.Add("−1,000.5 to 2 [a ${b} <c> ^d^ l’été (e). 茶")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, token := range wording.Tokens(text) {
			if token.Start < end || token.End <= token.Start || token.End > len(text) {
				t.Fatalf("%+v after %d", token, end)
			}
			end = token.End
		}
		for _, s := range wording.Sentences(text) {
			if !strings.Contains(text, s) {
				t.Fatalf("the sentence %q is not in the text", s)
			}
		}
		if words := wording.Words(text); !wording.Same(words, words) || wording.Label(text) != wording.Label(text+" ") {
			t.Fatal("the text differs from itself")
		}
	})
}
