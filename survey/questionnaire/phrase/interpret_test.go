package phrase_test

import (
	"strconv"
	"strings"
	"testing"

	"canvass/survey"
	"canvass/survey/questionnaire/phrase"
)

// list makes cells of "Red|Blue|None=99".
func list(text string) survey.List {
	var l survey.List
	for item := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '|' }) {
		text, code, coded := strings.Cut(item, "=")
		if !coded {
			code = strconv.Itoa(len(l.Cells) + 1)
		}
		l.Cells = append(l.Cells, &survey.Cell{Text: survey.Text{Plain: text}, Code: code})
	}
	return l
}

// question lays out a question. An instruction that begins "@2 " stands beside code 2.
func question(label, text, rows, cols string, instructions ...string) *survey.Question {
	q := &survey.Question{Header: survey.Header{Label: label}, Text: survey.Text{Plain: text}, Rows: list(rows), Cols: list(cols)}
	for _, text := range instructions {
		in := survey.Instruction{Text: text}
		for _, c := range q.Rows.Cells {
			if rest, ok := strings.CutPrefix(text, "@"+c.Code+" "); ok {
				in.Text, in.Cell = rest, c
			}
		}
		q.Instructions = append(q.Instructions, in)
	}
	return q
}

const (
	teas  = "Assam|Ceylon|Oolong|Other=97|None of these=99"
	scale = "Very poor|Poor|Fair|Good|Very good|Don't know=99"
)

// study lays out a small questionnaire around one question, Q8.
func study(q *survey.Question, notes ...string) *survey.Survey {
	s := &survey.Survey{Flow: []survey.Node{
		question("S1", "How old are you?", "", "", "NUMERIC"),
		question("S2", "Are you…", "Male|Female|Prefer not to say=99", "", "SINGLE"),
		question("Q1", "How many cups do you drink a day?", "", "", "NUMERIC"),
		question("Q2", "Which teas have you bought?", teas, "", "MULTI", "@99 EXCLUSIVE"),
		question("Q3", "Rate each tea", "Assam|Ceylon|Oolong", scale, "SINGLE"),
		question("Q4", "How satisfied are you?", "Very satisfied|Satisfied|Dissatisfied|Very dissatisfied|Don't know=99", "", "SINGLE"),
		question("Q5", "Your income?", "Under 20,000|20,000-39,999|40,000 or more|Prefer not to say=99", "", "SINGLE"),
		question("Q6", "How many packs of each?", "Assam|Ceylon|Oolong", "", "NUMERIC"),
		question("Q7", "Do you own a teapot?", "Yes|No|Not sure", "", "SINGLE"),
		q,
		question("Q9", "Why?", "", ""),
		&survey.Block{Header: survey.Header{Label: "D"}, Title: "Section D: Demographics", Children: []survey.Node{question("D1", "Where?", "", "")}},
	}}
	line := 10
	for n := range s.All() {
		n.Head().Origin.Line, line = line, line+10
	}
	for i := range q.Instructions {
		q.Instructions[i].Origin.Line = q.Origin.Line + 1
	}
	for _, text := range notes {
		s.Notes = append(s.Notes, survey.Instruction{Text: text, Origin: survey.Origin{Line: 1}})
	}
	return s
}

// reading describes what the question under test and its instructions changed,
// marking with "!" that something was left unread.
func reading(s *survey.Survey) string {
	plain := study(question("Q8", "", "", ""))
	phrase.Interpret(plain)
	usual := map[string]string{}
	for n := range plain.All() {
		usual[n.Head().Label] = describe(n)
	}
	var parts []string
	for n := range s.All() {
		label, text := n.Head().Label, describe(n)
		if label != "" && text == usual[label] {
			continue
		}
		if label != "" && label != "Q8" {
			text = label + " " + text
		}
		parts = append(parts, text)
	}
	if phrase.Unread(s) != nil {
		parts = append(parts, "!")
	}
	return strings.Join(parts, "; ")
}

// check runs a table. Each line is "want <== instruction ;; another wording";
// "&&" separates instructions that stand at one question.
func check(t *testing.T, table string, layOut func(instructions ...string) *survey.Survey) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		want, wordings, _ := strings.Cut(line, "<==")
		for wording := range strings.SplitSeq(wordings, ";;") {
			s := layOut(strings.Split(strings.TrimSpace(wording), " && ")...)
			phrase.Interpret(s)
			if got := reading(s); got != strings.TrimSpace(want) {
				t.Errorf("%s\n\tgot  %s\n\twant %s", strings.TrimSpace(wording), got, strings.TrimSpace(want))
			}
		}
	}
}

func at(text, rows, cols string, first ...string) func(...string) *survey.Survey {
	return func(instructions ...string) *survey.Survey {
		return study(question("Q8", text, rows, cols, append(instructions, first...)...))
	}
}

func TestTypesAndLimits(t *testing.T) {
	check(t, `
single <== SINGLE CODE ;; SP ;; Single-select ;; Pick one. ;; Select one answer only ;; CODE ONE ONLY ;; [SC] ;; PN: single response ;; Radio buttons ;; One answer ;; Tick one box only ;; DO NOT READ OUT. SINGLE CODE ONLY ;; Type: single choice ;; Choose only one ;; One answer allowed
single <== Einfachnennung ;; Bitte nur eine Antwort auswählen ;; Nur eine Nennung möglich ;; Une seule réponse possible ;; RÉPONSE UNIQUE ;; Respuesta única ;; Marque una sola opción ;; RU ;; Seleccione una opción
multi <== MULTICODE ;; MULTI-SELECT ;; MP ;; Select all that apply ;; Tick as many as apply ;; CODE ALL THAT APPLY ;; Multiple answers allowed ;; MULTICODE OK ;; Checkboxes ;; Pick any that apply ;; Multiple responses possible ;; Several answers allowed ;; Choose any
multi <== Mehrfachnennungen möglich ;; Bitte wählen Sie alle zutreffenden Antworten aus ;; Plusieurs réponses possibles ;; Respuesta múltiple ;; Marque todas las que correspondan ;; Cochez toutes les réponses qui s'appliquent
dropdown <== DROP-DOWN ;; SINGLE SELECT, DROPDOWN ;; Liste déroulante ;; Show as a dropdown
multi picks ..3 <== MULTI; MAX 3 ;; Select up to three ;; MULTICODE UP TO 3 ;; Max. 3 answers ;; Choose no more than 3 ;; MULTI, 3 MAX ;; Select up to three (3). ;; ALLOW UP TO 3 RESPONSES ;; Maximal 3 Nennungen ;; Bitte wählen Sie bis zu drei aus ;; 3 réponses maximum ;; Máximo 3 respuestas ;; multi && Validate: {"max_selections": 3} ;; MULTI (MAX 3) ;; MULTI - MAX=3 ;; Multi-select, limit to 3 selections
multi picks 2..2 <== MUST CODE EXACTLY 2 ;; Select two ;; Genau 2 Nennungen ;; Pick your top 2
multi picks 2..3 <== MULTI. MIN 2, MAX 3 ;; Select 2-3 ;; Choose between 2 and 3 options ;; Select at least 2 and no more than 3 ;; MULTI MIN 2 MAX 3
multi picks 1.. <== Multi code, minimum one selection. ;; MULTI && Validate: {"min_selections": 1}
ranking picks 3..3 <== RANK TOP 3 ;; Rank your top three in order of importance
ranking <== RANKING ;; Rank all ;; Drag and drop ranking
number total 100 <== NUMERIC. MUST SUM TO 100 ;; Constant sum = 100% ;; Answers must add up to 100% ;; TOTAL MUST EQUAL 100 ;; Summe muss 100 ergeben ;; Le total doit être égal à 100 ;; Debe sumar 100
number range 0..100 total 100 <== A whole number for each line from 0 to 100. The lines must add up to 100. ;; NUMERIC 0-100 PER ROW, SUM TO 100
number; ! <== NUMERIC. Total must not exceed 100 ;; NUMERIC. MUST SUM TO Q1
optional <== OPTIONAL ;; DO NOT FORCE ;; Not mandatory ;; Keine Pflichtfrage ;; Facultatif ;; No obligatoria ;; Respondent may skip ;; Response not required ;; Do not force an answer
required <== Mandatory ;; FORCE RESPONSE ;; Pflichtfrage`, at("Which?", teas, ""))

	check(t, `
number range 0..30 <== NUMERIC; RANGE 0-30 ;; WRITE IN NUMBER. ALLOW 0 TO 30 ;; Whole number from 0 to 30. ;; Numeric, min 0, max 30 ;; OPEN NUMERIC (0–30) ;; Integer between 0 and 30 ;; RANGE: 0 - 30 ;; Numeric 0..30 ;; Accept values from 0 to 30 inclusive ;; integer && Validate: {"min": 0, "max": 30} ;; Numeric. Must be between 0 and 30 ;; NUMBER [0-30] ;; Numeric, min=0 max=30
number range 0..30 <== Zahl zwischen 0 und 30 ;; Numerisch, Wertebereich 0 bis 30 ;; Nombre entier de 0 à 30 ;; Numérica, rango de 0 a 30 ;; Numérico entre 0 y 30
number range -5..5000 <== NUMERIC, RANGE -5 TO 5,000 ;; Zahl, -5 bis 5.000
number range 1.. <== NUMERIC, MIN 1 ;; Number greater than 0
decimal range 0.5..9.5 <== Numeric, allow decimals, 0.5 to 9.5
number; ! <== NUMERIC. MAX = Q1 ;; NUMERIC, cannot exceed the answer at Q1
text <== OPEN END ;; OE ;; Free text ;; WRITE IN ;; Offene Frage ;; Question ouverte ;; Abierta ;; OPEN-ENDED, PROBE FULLY
text; ! <== OPEN END, AT LEAST ONE
number <== CONSTANT SUM
text length ..200 <== Open text, maximum 200 characters`, at("How much?", "", ""))
}

func TestOrderAndMarks(t *testing.T) {
	check(t, `
shuffled <== RANDOMIZE ;; Randomise order of responses ;; Shuffle the answers. ;; RANDOM ORDER ;; Show in random order ;; Options should be randomised ;; Antworten randomisieren ;; Rotation aléatoire des items ;; Aleatorizar opciones ;; Randomize: yes ;; Order: random
rotated <== ROTATE ;; ROTATE LIST ;; Items rotieren ;; ROTAR
fixed <== DO NOT RANDOMIZE ;; Don't shuffle ;; Keep in this order ;; NO ROTATION ;; Nicht randomisieren ;; No rotar ;; Ne pas mélanger ;; Fixed order ;; Randomize: no
shuffled anchor 97 anchor 99 <== RANDOMIZE 1-3 ;; RANDOMISE CODES 1 TO 3 ONLY ;; Randomise except 97 and 99 ;; Randomize, except "Other" and "None" ;; RANDOMIZE; ANCHOR 97, 99 ;; Shuffle, keeping Other and None of these last ;; RANDOMIZE. ANCHOR LAST TWO ;; Randomisieren außer Code 97 und 99 ;; RANDOMISE (FIX CODES 97 & 99) ;; Randomize with 97 and 99 always last ;; Randomise all but the last two options
anchor 99 exclusive 99 <== @99 ANCHOR, EXCLUSIVE ;; @99 FIX, SINGLE CODE ONLY ;; @99 always last; can't be combined with other answers ;; @99 FIXED/EXCLUSIVE ;; @99 KEEP AT END - SC ;; Code 99 is exclusive and anchored ;; @99 fixiert, exklusiv ;; @99 Exclusif, fixe ;; @99 Excluyente, fija ;; @99 Do not randomize, mutually exclusive ;; "None of these" is exclusive and stays at the bottom ;; @99 ANCHOR EXCLUSIVE ;; @99 pinned to the bottom; cannot be selected with any other option
anchor 97 open 97 <== @97 TEXT BOX, ANCHOR ;; @97 WRITE IN, FIX ;; @97 with a text box; always last ;; @97 OE, anchor at bottom ;; @97 SPECIFY + ANCHOR ;; @97 offen, fix
anchor 97 exclusive 99 <== 99 EXCLUSIVE, ANCHOR 97
! <== RANDOMIZE IN BLOCKS ;; RANDOMIZE ORDER OF Q8 AND Q9 ;; Randomize, except for the client's brand ;; @99 EXCLUSIVE IN FRANCE ;; @1 [A]`, at("Which?", teas, ""))

	check(t, `
single shuffled <== SINGLE CODE PER ROW. RANDOMISE STATEMENTS ;; GRID, ONE ANSWER PER ROW; RANDOMIZE ROWS ;; One rating per statement. Shuffle the statements. ;; Eine Antwort pro Zeile, Zeilen randomisieren ;; Une réponse par ligne. Items en ordre aléatoire ;; Una respuesta por fila. Aleatorizar frases ;; SP GRID - RANDOMIZE ;; Select one answer for each statement; rows randomized
multi per-column <== MULTICODE PER COLUMN
shuffled col-fixed <== RANDOMIZE ROWS, DO NOT RANDOMIZE COLUMNS ;; Randomise statements, not the scale
shuffled col-shuffled <== RANDOMIZE ROWS AND COLUMNS
col-flipped <== FLIP SCALE
col-flipped anchor col-99 <== SCALE: FLIP 1-5;5-1
! <== RANDOMIZE ANSWERS`, at("Rate", "Assam|Ceylon", scale))
}

func TestBases(t *testing.T) {
	check(t, `
<== ASK ALL ;; BASE: ALL RESPONDENTS ;; All ;; Ask everyone ;; ASK ALL WHO QUALIFY ;; Always show ;; An alle ;; À TOUS ;; Preguntar a todos ;; Base: Alle Befragten ;; POSER À TOUS
if Q7=1 <== ASK IF Q7=1 ;; SHOW IF Q7 = YES ;; ASK ALL CODING 1 AT Q7 ;; BASE: Q7 code 1 ;; Only if question 7 is 1. ;; Only for people who answered "Yes" to Q7 ;; IF YES AT Q7 ;; IF YES ;; Show if: Q7 == 'Yes' ;; ASK THOSE WHO OWN A TEAPOT (Q7=1) ;; Q7=1 ;; ASK IF Q7/1 ;; ASK IF Q7(1) ;; IF Q7=1, ASK Q8 ;; ASK Q8 IF Q7=1 ;; BASE: ASK IF YES IN Q7 (PUNCH 1) ;; Display this question only if Q7 = 1 ;; ASK IF Q7.r1 ;; Ask if Q7 = 1 (Yes) ;; Base: all who said yes at Q7 ;; ASK ONLY IF 'YES' SELECTED AT Q.7 ;; Filter: Q7 = 1 ;; BASE: TEAPOT OWNERS (CODE 1 AT Q7) ;; Ask if yes to the previous question ;; ASK IF Q7 = 1 “YES” ;; ASK IF Q7=1: ;; ASK IF CODE 1 @ Q7 ;; Asked only of those answering Yes at Q7
if Q7=1 <== FILTER: WENN Q7 = 1 ;; Nur wenn in Frage 7 Code 1 genannt ;; Falls F7 = 1 ;; Poser si Q7=1 ;; Si code 1 en Q7 ;; À ceux qui ont répondu 1 à Q7 ;; Preguntar si P7 = 1 ;; Solo si código 1 en P7 ;; Nur stellen, wenn Q7 = 1 ;; FILTRO: Q7 = 1 ;; Solo a quienes respondieron 1 en P7
if Q7=1,2 <== ASK IF Q7=1,2 ;; ASK IF Q7 = 1 OR 2 ;; ASK IF CODES 1-2 AT Q7 ;; ASK IF Q7=1/2 ;; Show if: Q7 in ['Yes','No'] ;; ASK IF CODES 1 AND 2 AT Q7 ;; ASK IF Q7 < 3 ;; Ask if code 1 or code 2 at Q7 ;; Wenn F7 = 1 oder 2 ;; ASK IF Q7 IS ANY OF 1, 2 ;; ASK IF Q7 IN (1,2)
if not (Q7=2) <== ASK IF Q7≠2 ;; ASK IF Q7 <> 2 ;; ASK UNLESS Q7=2 ;; SKIP IF Q7=2 ;; DO NOT ASK IF Q7 = 2 ;; ASK ALL EXCEPT CODE 2 AT Q7 ;; Hide if Q7 is "No" ;; ASK IF NOT CODE 2 AT Q7 ;; Everyone except people who said No at Q7 ;; Wenn F7 nicht 2 ;; Sauf si Q7=2 ;; Si P7 no es 2 ;; Skip this question if Q7 = 2 ;; IF Q7=2, SKIP Q8 ;; ASK IF Q7 NE 2 ;; Don't show to those who answered No at Q7
if Q2=1 <== ASK IF ASSAM SELECTED AT Q2 ;; ASK IF Q2_1 IS SELECTED ;; Ask if Q2 includes Assam ;; ASK IF BOUGHT ASSAM AT Q2 ;; ASK IF Q2r1=1 ;; Ask if Assam (code 1) is ticked in Q2
if not (Q2=1) <== ASK IF ASSAM NOT SELECTED AT Q2 ;; Ask those who did not select Assam at Q2 ;; ASK IF NOT AWARE OF ASSAM (Q2≠1) ;; ASK IF NOT BOUGHT ASSAM (Q2=1) ;; ASK IF Q2r1=0 ;; Show if Q2 does not include 1
if Q2=99 <== ASK IF NONE AT Q2 ;; ASK IF NOT A BUYER (Q2=99) ;; ASK IF Q2 = 99 ONLY
if Q2=1 and Q2=2 <== ASK IF Q2 = 1 AND 2 ;; ASK IF BOTH ASSAM AND CEYLON SELECTED AT Q2 ;; ASK IF Q2=1 AND Q2=2
if Q2=1 and not (Q2=2) <== ASK IF Q2=1 BUT NOT 2 ;; ASK IF CODE 1 AND NOT CODE 2 AT Q2 ;; Ask if Assam but not Ceylon selected at Q2
if not (Q2=1,2) <== ASK IF NEITHER 1 NOR 2 AT Q2 ;; ASK IF NOT CODE 1 OR 2 AT Q2 ;; ASK IF NONE OF CODES 1-2 SELECTED AT Q2 ;; ASK IF NOT (Q2=1,2)
if Q2=1,2,3,97 <== ASK IF ANY BRAND SELECTED AT Q2 ;; Show if: Q2 contains any tea
if picks at Q2 >= 2 <== ASK IF 2+ SELECTED AT Q2 ;; ASK IF AT LEAST TWO TEAS CODED AT Q2 ;; Ask if 2 or more brands chosen in Q2 ;; Wenn mindestens 2 Marken in F2 genannt ;; ASK IF COUNT(Q2) >= 2 ;; Si au moins 2 marques citées en Q2
if picks at Q2 > 1 <== ASK IF MORE THAN ONE CODED AT Q2 ;; ASK IF >1 SELECTED AT Q2 ;; ASK IF MULTIPLE ANSWERS AT Q2 ;; ASK IF MORE THAN ONE ANSWER AT Q2
if picks at Q2 1,2,3 >= 2 <== ASK IF AT LEAST 2 OF CODES 1-3 SELECTED AT Q2
if Q1 >= 5 <== ASK IF Q1>=5 ;; ASK IF 5 OR MORE CUPS AT Q1 ;; Only if question 1 is at least 5 ;; ASK IF Q1 = 5+ ;; Ask if Q1 is greater than or equal to 5 ;; Wenn F1 mindestens 5 ;; Si Q1 ≥ 5 ;; Si P1 es 5 o más
if S1 >= 18 and S1 <= 34 <== ASK IF S1 = 18-34 ;; ASK IF AGED 18 TO 34 ;; ASK IF S1 >= 18 AND <= 34 ;; Ask those aged between 18 and 34 at S1 ;; BASE: 18-34 YEAR OLDS ;; ASK IF 18 <= S1 <= 34
if S2=2 and S1 < 35 <== ASK IF FEMALE AND AGED UNDER 35 ;; ASK IF S2=2 & S1<35 ;; ASK IF FEMALE (S2=2) AND YOUNG (S1<35)
if S2=2 <== ASK FEMALES ONLY ;; FEMALES ONLY ;; ASK IF FEMALE
if (Q7=1 or Q2=1) and Q1 > 0 <== ASK IF (Q7=1 OR Q2=1) AND Q1>0
if Q3 statement 2=4,5 <== ASK IF Q3 ROW 2 = 4 OR 5 ;; ASK IF CEYLON RATED 4-5 AT Q3 ;; ASK IF Q3_2 = 4,5 ;; Ask if Q3b is "Good" or "Very good" ;; ASK IF CODES 4-5 FOR STATEMENT 2 AT Q3 ;; ASK IF Q3r2 >= 4 ;; Wenn F3 Item 2 = 4 oder 5
if Q3=1,2 <== ASK IF ANY STATEMENT AT Q3 IS CODED 1 OR 2 ;; Ask if at least one item is rated 1-2 in Q3
if Q4=1,2 <== ASK IF VERY SATISFIED OR SATISFIED AT Q4 ;; ASK IF SATISFIED (Q4=1-2) ;; ASK IF SATISFIED AT Q4 (CODES 1-2)
if Q4=3,4 <== ASK IF Q4 >= 3
if Q5=2,3 <== ASK IF Q5 IS $20,000 OR MORE
if Q6 line 1 > 0 <== ASK IF Q6_1 > 0 ;; Ask if Assam is more than 0 at Q6
if Q7 is answered <== ASK IF Q7 ANSWERED ;; Ask if Q7 is not blank
Q9 if Q7=1; D if Q7=1 <== ASK Q9 IF Q7=1. ASK SECTION D IF Q7=1
if Q7=1; Q9 if Q7=1 <== ASK Q8-Q9 IF Q7=1 ;; IF Q7=1 ASK Q8 AND Q9 ;; Q8-Q9: ASK IF Q7=1
jump D1 if not (Q7=1); if Q7=1 <== ASK IF Q7=1, OTHERWISE GO TO D1 ;; ASK IF Q7=1. OTHERS SKIP TO D1
2:[Q7=1] <== @2 SHOW IF Q7=1 ;; SHOW CODE 2 ONLY IF Q7=1 ;; @2 only if Q7 = 1 ;; Only show "Ceylon" if Q7=1
single if Q7=1 <== ASK IF Q7=1, SINGLE CODE ;; SINGLE CODE; ASK IF Q7=1 ;; ASK IF Q7=1 - SINGLE CODE`, at("Which?", teas, ""))
}

func TestDoubtfulBasesAreNotGuessed(t *testing.T) {
	check(t, `
if ?; ! <== ASK IF Q7=1 OR Q2=1 AND Q1>0 ;; ASK IF SATISFIED AT Q4 ;; ASK LAPSED BUYERS ;; ASK IF Q7=7 ;; ASK IF Q77=1 ;; ASK IF Q9 ANSWERED ;; ASK IF Q7=1 IN WAVE 2 ;; ASK IF Q7=1, UK ONLY ;; ASK IF CODES 1, 2 AND 3 AT Q2 ;; ASK IF Q5 IS OVER 30,000 ;; ASK IF Q3=1 ;; ASK IF ANY PREMIUM BRAND AT Q2 ;; ASK IF NOT Q7=1 OR Q2=1 ;; Cell B only ;; ASK IF RURAL AND OWNER (Q7=1) ;; ASK HALF THE SAMPLE ;; ASK IF Q1 > Q6 ;; Nur Kunden ;; ASK IF Q2 > 1 ;; ASK IF Q7=1, Q2=1 ;; ASK IF Q7=1 (UK ONLY) ;; ASK IF Q7=1 (OR REFUSED) ;; ASK IF FIRST MENTION AT Q2 IS 1
if Q7=1 and ⟨ASK CELL A ONLY⟩; ! <== ASK IF Q7=1 && ASK CELL A ONLY`, at("Which?", teas, ""))
}

func TestTerminatesAndJumps(t *testing.T) {
	check(t, `
single; terminate if Q8=1,2 <== @1 TERMINATE && @2 THANK AND CLOSE ;; TERMINATE IF CODE 1 OR 2 ;; IF Q8=1-2, TERMINATE ;; Close if Assam or Ceylon selected ;; CODES 1-2 SCREEN OUT ;; IF Q8 = 1 OR 2, TERMINATE, CODE 10. ;; @1 TERM && @2 – Screen out && @3 CONTINUE ;; Abbruch, wenn Code 1 oder 2 ;; STOP INTER si code 1 ou 2 ;; Si código 1 o 2, terminar ;; @1 → Ende && @2 -> SCREENOUT ;; PN: Thank & terminate if 1 or 2 is selected ;; Anyone choosing 1 or 2 is screened out ;; Terminate respondents who select Assam or Ceylon ;; If 1 or 2 → end survey ;; Wenn Code 1 oder 2: Interview beenden ;; @1 Does not qualify && @2 FIN
single; terminate if not (Q8=1) <== TERMINATE IF CODE 1 NOT SELECTED ;; CLOSE UNLESS CODE 1 ;; MUST SELECT ASSAM TO CONTINUE ;; CONTINUE ONLY IF Q8=1 ;; CONTINUE IF CODE 1, OTHERWISE CLOSE ;; IF CODE 1 CONTINUE. ALL OTHERS TERMINATE ;; Respondent must code 1 to qualify ;; CONTINUE IF Q8=1 ;; Weiter nur wenn Code 1, sonst Abbruch ;; @1 CONTINUE && OTHERWISE CLOSE ;; Terminate if Assam is not selected ;; @1 MUST SELECT TO CONTINUE ;; @1 TERMINATE IF NOT SELECTED ;; Only those who select Assam continue ;; Must select code 1, else terminate
single; terminate if Q8=1 and S1 < 21 <== @1 TERMINATE IF S1 < 21 ;; TERMINATE IF Q8=1 AND S1<21
single; jump D1 if Q8=99 <== @99 SKIP TO D1 ;; IF NONE, GO TO D1 ;; GO TO D1 IF CODE 99 ;; @99 → D1 ;; IF Q8=99 SKIP TO D1, OTHERWISE CONTINUE ;; @99 weiter mit D1 ;; Si code 99, aller à D1 ;; @99 Pase a D1 ;; If "None of these" is selected, jump to question D1 ;; @99 D1 ;; Those coding 99 go to D1 ;; IF 99 THEN GOTO D1 ;; Code 99 -> D1
single; jump D if Q8=99 <== @99 GO TO SECTION D ;; @99 Skip to Demographics ;; @99 skip to the next section ;; @99 go to Section D: Demographics
single; jump if Q8=99 <== @99 SKIP TO END ;; @99 go to the end of the survey
single; jump D1 if always <== GO TO D1 ;; ALL GO TO D1
single; Q9 if Q8=1,2 <== IF CODE 1 OR 2, ASK Q9
single; Q9 if Q8=1 or Q8=2 <== @1 ASK Q9 && @2 ASK Q9
single; terminate if ?; ! <== TERMINATE IF QUOTA FULL ;; @1 TERMINATE AT END OF SCREENER ;; @1 CLOSE FOR GERMANY ;; TERMINATE ;; @1 CONTINUE IF CODE 2 ALSO SELECTED ;; Must be a decision maker
single; jump Q44 if ?; ! <== @1 GO TO Q44
single; jump D1 if ?; ! <== LAPSED BUYERS GO TO D1`, at("Which?", teas, "", "SINGLE"))

	check(t, `
number; terminate if Q8 < 18 or Q8 > 64 <== TERMINATE IF UNDER 18 OR OVER 64 ;; CLOSE IF <18 OR >64 ;; IF Q8 < 18 OR Q8 > 64, TERMINATE ;; Screen out under 18s and over 64s ;; Abbruch wenn jünger als 18 oder älter als 64 ;; Fin si moins de 18 ans ou plus de 64 ans ;; Terminar si es menor de 18 o mayor de 64 años ;; Terminate if age is below 18 or above 64
number; terminate if not (Q8 >= 18 and Q8 <= 64) <== MUST BE 18-64 ;; Must be aged 18 to 64 to continue ;; TERMINATE IF NOT 18-64 ;; Close if outside 18–64 ;; CONTINUE IF 18-64, ELSE TERM
number range 0..99; terminate if Q8 < 18 <== RANGE 0-99, TERMINATE IF <18 ;; ALLOW 0-99. Under 18: close`, at("What is your age?", "", "", "NUMERIC"))

	check(t, `
single; terminate if Q8=1,4 <== CLOSE IF UNDER 18 OR OVER 64 ;; TERMINATE IF <18 OR 65+
single; terminate if not (Q8=2,3) <== MUST BE 18-64
single; terminate if ?; ! <== CLOSE IF UNDER 21`, at("How old are you?", "Under 18|18-34|35-64|65 or over", "", "SINGLE"))
}

func TestMasksPipesAndLoops(t *testing.T) {
	check(t, `
1:[Q2=1] 2:[Q2=2] <== SHOW ONLY SELECTED AT Q2 ;; ONLY SHOW CODES FROM Q2 ;; List only the teas ticked in question 2. ;; SHOW ONLY BRANDS SELECTED AT Q2, PLUS NONE ;; MASK ON Q2 ;; PIPE IN ANSWERS SELECTED AT Q2 ;; Carry forward selected choices from Q2 ;; Show only those chosen in Q2 ;; Filter list by Q2 ;; Nur in F2 genannte Marken anzeigen ;; Afficher uniquement les marques citées en Q2 ;; Mostrar solo las marcas seleccionadas en P2 ;; HIDE BRANDS NOT SELECTED AT Q2 ;; Show each option only if selected at Q2 ;; Only display the options the respondent picked at Q2 ;; SHOW BRANDS BOUGHT AT Q2 + CODE 99 ;; @1 SHOW IF SELECTED AT Q2 && @2 IF SELECTED IN Q2 ;; Show only brands selected at Q2. Always show None. ;; Options: those selected at Q2 ;; N'afficher que les items cochés en Q2 ;; Show only brands selected at Q2 (plus "None of these")
1:[not (Q2=1)] 2:[not (Q2=2)] <== SHOW BRANDS NOT SELECTED AT Q2 ;; EXCLUDE ANY SELECTED AT Q2 ;; Do not show options chosen at Q2 ;; In F2 genannte Marken ausblenden ;; Remove the brand selected in Q2
1:[Q3 statement 1=4,5] 2:[Q3 statement 2=4,5] <== SHOW ONLY BRANDS CODED 4 OR 5 AT Q3 ;; Show only teas rated "Good" or "Very good" in Q3
1:[Q6 line 1 > 0] 2:[Q6 line 2 > 0] <== SHOW ONLY ITEMS > 0 AT Q6
mask ?; ! <== SHOW ONLY THE TOP 3 BRANDS FROM Q2 ;; SHOW BRANDS SELECTED AT Q2 OR Q6 ;; Show only brands sold in the respondent's region
loop [Q2=1] [Q2=2] [Q2=3] [Q2=97] <== ASK FOR EACH BRAND SELECTED AT Q2 ;; Repeat for each tea chosen in Q2 ;; Für jede in F2 genannte Marke wiederholen ;; Poser pour chaque marque citée en Q2 ;; LOOP THROUGH BRANDS SELECTED AT Q2
loop [Q2=1] [Q2=2]; Q9 loop [Q2=1] [Q2=2] <== LOOP Q8-Q9 FOR EACH OF ASSAM (1) AND CEYLON (2) SELECTED AT Q2, IN THAT ORDER
loop; ! <== LOOP FOR UP TO 3 BRANDS FROM Q2, LEAST FILLED`, at("Which?", "Assam|Ceylon|None of these=99", ""))

	check(t, `
1:[Q2=1] 2:[Q2=2] 3:[Q2=3] 97:[?] <== INSERT BRANDS SELECTED AT Q2 ;; ROWS: BRANDS SELECTED AT Q2
exclusive 99 <== SAME LIST AS Q2 ;; Use the same options as Q2 ;; Liste wie in F2
mask ?; ! <== BRANDS FROM Q2`, at("Which?", "", ""))

	for text, want := range map[string]string{
		"Why [INSERT Q4 ANSWER]?":           "pipe Q4",
		"Why <ANSWER FROM Q4> today?":       "pipe Q4",
		"A score of {answer to question 1}": "pipe Q1",
		"Warum [Antwort aus F4 einfügen]?":  "pipe Q4",
		"Why did you buy [BRAND] today?":    "pipe",
		"Why {{Q4}}?":                       "pipe Q4",
		"Is it small (<5 cm) or big?":       "",
	} {
		s := study(question("Q8", text, "", ""))
		if phrase.Interpret(s); reading(s) != want {
			t.Errorf("%s: got %q, want %q", text, reading(s), want)
		}
	}
	check(t, `pipe Q4 <== PIPE IN ANSWER FROM Q4 ;; TEXT SUB: BRAND SELECTED AT Q4 ;; [BRAND] = answer at Q4`, at("Why [BRAND]?", "", ""))
}

func TestWordingIsEvidence(t *testing.T) {
	for text, want := range map[string]string{
		"Which? Select all that apply.":                        "multi",
		"Please select up to three teas that you like best.":   "multi picks ..3",
		"Which is best? (choose one)":                          "single",
		"Anything else? (optional)":                            "optional",
		"If you had to choose two, would you?":                 "",
		"Which one would you select first of all these three?": "",
	} {
		s := study(question("Q8", text, "Assam|Ceylon", ""))
		if phrase.Interpret(s); reading(s) != want {
			t.Errorf("%s: got %q, want %q", text, reading(s), want)
		}
	}
	s := study(question("Q8", "Which?", "Other (please specify)|Sonstiges, und zwar:|Autre, précisez|Other brands|Other: ____", ""))
	if phrase.Interpret(s); reading(s) != "open 1 open 2 open 3 open 5" {
		t.Errorf("text boxes: got %q", reading(s))
	}
}

func TestNotes(t *testing.T) {
	withNotes := func(instructions ...string) *survey.Survey {
		return study(question("Q8", "Which?", teas, "", instructions[0]), instructions[1:]...)
	}
	check(t, `
if Q2=1 and not (Q7=1) <== ASK LAPSED BUYERS && Lapsed buyers = Q2=1 AND Q7≠1 ;; BASE: Lapsed buyer && DEFINE LAPSED BUYERS AS Q2 CODE 1 AND NOT Q7 CODE 1 ;; Lapsed buyers only && "Lapsed buyers": code 1 at Q2 but not code 1 at Q7
if not (Q7=1) <== ASK NON-OWNERS && Owners: Q7 = 1 ;; ASK ALL EXCEPT OWNERS && Classify as owner if Q7=1
if Q7=1 and S1 > 30 <== ASK IF OWNER AND S1>30 && Owner means Q7=1
if ?; ! <== ASK X && X = Z and Q7=1 && Z = X and Q7=1
terminate if Q7=2 <== ASK ALL && R1 | Q7 == 'No' | terminate | TERM_POT ;; ASK ALL && Close anyone who says No at Q7
jump Q9 if Q7=2 <== ASK ALL && R2 | Q7 == 'No' | skip | Q9
if Q7=1 <== ASK ALL && R3 | Q7 == 'Yes' | show | Q8 ;; ASK ALL && Q8 is asked only if Q7=1
<== ASK ALL && Sample: 400 adults who drink tea. Interview length: 8 minutes.
! <== ASK ALL && Randomise all brand lists`, withNotes)

	for note, want := range map[string]survey.Flag{
		"All questions are required unless marked optional.":             survey.Yes,
		"FORCE AN ANSWER UNLESS STATED":                                  survey.Yes,
		"Every question is mandatory unless otherwise noted":             survey.Yes,
		"Alle Fragen sind Pflichtfragen, sofern nicht anders angegeben.": survey.Yes,
		"Toutes les questions sont obligatoires sauf mention contraire":  survey.Yes,
		"Todas las preguntas son obligatorias":                           survey.Yes,
		"All questions are optional":                                     survey.No,
		"All questions are required. Open ends are optional.":            survey.No,
		"All questions are mandatory except open ends":                   survey.No,
		"All questions are required except the sensitive ones":           survey.Unsaid,
		"Screener questions are mandatory":                               survey.Unsaid,
	} {
		q := question("Q8", "Why?", "", "", "OPEN")
		if phrase.Interpret(study(q, note)); q.Required != want {
			t.Errorf("%s: got %v, want %v", note, q.Required, want)
		}
	}
	q := question("Q8", "Which?", teas, "", "MULTI")
	phrase.Interpret(study(q, `"None of these" and "Don't know" are always exclusive and anchored.`))
	if got := describe(q); got != "multi anchor 99 exclusive 99" {
		t.Errorf("default marks: got %q", got)
	}
}

func TestCanonicalWordingIsRead(t *testing.T) {
	for i, example := range strings.Split(phrase.Canonical, "`") {
		if i%2 == 0 {
			continue
		}
		s := study(question("Q8", "Which?", teas, "", example))
		if phrase.Interpret(s); phrase.Unread(s) != nil {
			t.Errorf("%s was not read", example)
		}
	}
}

func TestRestatementIsReadInPlaceOfTheInstruction(t *testing.T) {
	layOut := at("Which?", teas, "")
	s := layOut("Pot people only", "@1 show them the door")
	phrase.Interpret(s)
	unread := phrase.Unread(s)
	if len(unread) != 2 {
		t.Fatalf("unread: %v", unread)
	}
	unread[0].As, unread[1].As = "ASK IF Q7 CODE 1.", "TERMINATE."
	s = layOut("Pot people only", "@1 show them the door")
	if phrase.Interpret(s, unread...); reading(s) != "if Q7=1; terminate if Q8=1" {
		t.Errorf("got %q", reading(s))
	}
}

// BenchmarkInterpret reads questions that each have a base, a type, a mask and a skip.
func BenchmarkInterpret(b *testing.B) {
	for _, size := range []int{100, 1000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				s := &survey.Survey{}
				for i := 1; i <= size; i++ {
					before, after := "Q"+strconv.Itoa(max(1, i-1)), "Q"+strconv.Itoa(min(size, i+2))
					s.Flow = append(s.Flow, question("Q"+strconv.Itoa(i), "Which teas? Select all that apply.", teas, "",
						"ASK IF CODES 1-2 AT "+before, "MULTICODE. RANDOMISE", "SHOW ONLY BRANDS SELECTED AT "+before, "@99 FIX, EXCLUSIVE, GO TO "+after))
				}
				phrase.Interpret(s)
			}
		})
	}
}
