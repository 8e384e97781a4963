package wording

import (
	"slices"
	"strconv"
	"strings"
)

// The words of stock phrases, in English, German, French and Spanish. Each
// list has a space at both ends, and its words are folded as by Words.
const (
	hintVerbs = " select choose pick tick check mark click tap enter type write drag rank give provide answer be use code" +
		" single multi multiple multicode one only all optional" +
		" wählen auswählen kreuzen ankreuzen markieren geben eingeben tragen eintragen mehrfachnennungen mehrfachnennung" +
		" mehrfachantworten mehrfachauswahl einfachnennung einfachauswahl mehrere nur maximal" +
		" sélectionnez sélectionner choisissez choisir cochez cocher saisissez saisir indiquez indiquer plusieurs une" +
		" seleccione selecciona elija elige marque marca escriba escribe indique introduzca respuesta puede "
	hintFillers = " please kindly you may can must that which apply applies applicable relevant appropriate a an the up to at most least" +
		" no more than exactly as many much few just of from for in on into by with each every per and or your below following" +
		" answers response responses option options choice choices selection selections item items box boxes row rows column columns" +
		" statement statements line lines list number numbers whole numeric value amount here specific detailed detail possible" +
		" allowed like wish any maximum minimum max min best top order slider scale space provided text needed digits dropdown menu" +
		" bitte sie eine einen ein antwort antworten aus an alle alles zutreffende zutreffenden zutreffendes möglich bis zu pro je zeile" +
		" genau höchstens mindestens zahl ganze die ihre nennungen nennung" +
		" veuillez merci de seule seul un réponse réponses possible possibles toutes tout tous les ce qui sappliquent sapplique" +
		" jusquà par ligne nombre votre au plus" +
		" por favor una uno sola solo sólo opción opciones respuestas única múltiple todas todos las los lo que correspondan corresponda" +
		" apliquen hasta fila cada número su como máximo varias marcar elegir seleccionar "
	specifyWords = " specify specified write type describe explain state enter angeben nennen eintragen zwar précisez préciser" +
		" especifique especificar especifica cuál "
	specifyFillers = " please in here below which what bitte und veuillez merci de à por favor "
	otherWords     = " other others another else self sonstige sonstiges sonstiger andere anderes anderer anderen autre autres otro otra otros otras "
	optOutWords    = " none no not nothing neither never nobody nowhere dont doesnt didnt havent cant cannot wouldnt unsure refused" +
		" prefer dk na n keine keiner keines keins kein keinen nichts nicht weiß aucun aucune rien ne sais pas nsp" +
		" ninguno ninguna ningún nada ns "
)

func among(list, word string) bool { return strings.Contains(list, " "+word+" ") }

func anyAmong(list string, words []string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return among(list, w) })
}

// IsStockHint reports whether words only tell a respondent how to answer, as
// "Please select all that apply" does.
func IsStockHint(words []string) bool {
	for _, w := range words {
		if _, counts := Count(w); !counts && !among(hintVerbs, w) && !among(hintFillers, w) {
			return false
		}
	}
	return anyAmong(hintVerbs, words) || slices.Contains(words, "réponses")
}

// Count reads a small whole number, in digits or spelled out.
func Count(word string) (int, bool) {
	if n, err := strconv.Atoi(word); err == nil {
		return n, true
	}
	for i, names := range [...]string{
		" two zwei deux dos ", " three drei trois tres ", " four vier quatre cuatro ", " five fünf cinq cinco ",
		" six sechs seis ", " seven sieben sept siete ", " eight acht huit ocho ", " nine neun neuf nueve ", " ten zehn dix diez ",
	} {
		if among(names, word) {
			return i + 2, true
		}
	}
	return 0, false
}

// WithoutSpecify drops a closing "please specify" from an option's words.
func WithoutSpecify(words []string) []string {
	end := len(words)
	for end > 1 && (among(specifyWords, words[end-1]) || among(specifyFillers, words[end-1])) {
		end--
	}
	if tail := words[end:]; anyAmong(specifyWords, tail) && (len(tail) > 1 || IsOther(words) || strings.Contains(tail[0], "specif")) {
		return words[:end]
	}
	return words
}

// IsOther reports whether an option's words offer something not on the list.
func IsOther(words []string) bool { return anyAmong(otherWords, words) }

// IsOptOut reports whether an option's words decline the list, as "None of
// these" and "Don't know" do.
func IsOptOut(words []string) bool {
	return anyAmong(optOutWords, words) || Index(words, []string{"all", "of"}) == 0
}

// Negates reports whether one word is the other with a negative prefix, as
// "unlikely" is of "likely".
func Negates(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	prefix, ok := strings.CutSuffix(a, b)
	return ok && among(" un in im dis non des ", prefix)
}
