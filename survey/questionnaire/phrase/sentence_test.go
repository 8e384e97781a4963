package phrase_test

import "testing"

func TestBasesInSentences(t *testing.T) {
	check(t, `
if Q2=1 <== Ask those who bought Assam (question 2, code 1).
if Q3 statement 1=4,5 <== Base: those who agree (codes 4-5) with statement 1 at Q3
if Q2=1,2,3 <== BASE = Q2/1-3
if S2=2 <== Only ask women.
if picks at Q2=1 <== ASK IF ONLY ONE SELECTED AT Q2
if picks at Q2 > 1 <== Filter: mehr als eine Nennung in Q2
if Q7=1 and (Q4=1 or S2=2) <== ASK IF Q7=1 AND EITHER Q4=1 OR S2=2
if Q7=1 and not (Q4=99) <== Ask if Q7=1 unless Q4=99
if not (Q2=1,2) <== Ask if neither Assam nor Ceylon is selected at Q2
if not (Q2=1) <== À ceux qui ne citent pas le code 1 en Q2
if Q7=1 <== This question is only for people who answered 1 at Q7. ;; This question should only appear when Q7 is "Yes". ;; Applies to: Q7 = 1 ;; Wenn Q7 nicht 1 ist, Frage überspringen ;; SOLO A QUIENES RESPONDEN 1 EN Q7
<== Everyone sees this question. ;; ALL RESPONDENTS ANSWER
`, at("Which?", "Yes|No", ""))
}

func TestSettingsInSentences(t *testing.T) {
	check(t, `
terminate if Q8=99 <== Anyone who has never bought tea (code 99) should be thanked and screened out. ;; If they choose "None of these", the survey ends here. ;; @99 TERMINATE - NON-BUYER
jump D1 if Q8=99 <== Send people who pick 99 to D1. ;; Anyone who picks 99 goes to D1; everyone else continues.
multi <== More than one answer is allowed. ;; Allow multiple responses ;; They can choose as many as they like.
shuffled <== Mix up the order of the options for each person. ;; Show the options in a random order.
optional <== Respondents may leave this blank. ;; Do not force a response
exclusive 99 <== @99 must be the only answer ;; @99 cannot be selected together with other options
`, at("Which?", teas, ""))
	check(t, `
number range 1..20 <== Reject anything below 1 or above 20 ;; Anything from 1 to 20 is fine. ;; 1-20 EACH
number range ..20 <== Do not accept numbers above 20 ;; Cannot be more than 20
number; terminate if Q8 < 18 <== Screen out under-18s
`, at("Which?", "", "", "NUMERIC"))
}
