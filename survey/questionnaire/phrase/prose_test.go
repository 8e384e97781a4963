package phrase_test

import (
	"testing"

	"canvass/survey"
)

// These tables hold instructions as people write them who use no trade shorthand.

func TestSettingsInProse(t *testing.T) {
	check(t, `
single <== Respondents choose one answer. ;; Only one answer can be selected ;; They can only pick one. ;; This is a single choice question ;; Allow one answer only ;; One choice. ;; Exactly one answer ;; Single answer only, please ;; Use radio buttons ;; SINGLE PUNCH ;; [S] ;; ONE CODE ONLY ;; Accept one response ;; Only one option may be chosen ;; Choose the one that fits best ;; SINGLE-CODE, READ OUT ;; Pick just one ;; Multiple choice, one answer ;; Multiple choice (single answer) ;; Nur eine Antwort ;; Eine Auswahl ;; Choix unique ;; Une seule réponse ;; Solo una respuesta ;; Selección simple ;; Answer type: Single select ;; SELECT ONE RESPONSE ONLY ;; Single response question
multi <== More than one answer is allowed. ;; They can choose more than one ;; Respondents can tick as many as they like ;; Allow multiple selections ;; Any number of answers ;; Multiple answers possible ;; Tick boxes ;; [M] ;; MULTI-PUNCH ;; Can select several ;; Multi-answer ;; Select as many as apply ;; Choose all ;; Several may be ticked ;; Multiple choice (select all) ;; Mehrere Antworten sind möglich ;; Mehrfachauswahl erlaubt ;; Plusieurs choix possibles ;; Puede marcar varias opciones ;; Se permite más de una respuesta ;; CODE ALL MENTIONS ;; Check all that apply ;; MULTI RESPONSE ;; No limit on the number of answers. Multi.
<== Multiple choice
multi picks 2..3 <== They must pick at least two and no more than three. ;; Respondents must select between 2 and 3 answers ;; Multi: minimum of 2, maximum of 3 ;; Allow 2 to 3 selections ;; Mindestens 2, höchstens 3 Nennungen ;; Entre 2 et 3 réponses ;; Mínimo 2 y máximo 3 respuestas ;; Pick two or three
multi picks ..3 <== No more than three may be selected ;; They can pick a maximum of 3 ;; Limit of 3 answers ;; Do not allow more than 3 selections ;; Up to three ticks ;; Tick boxes, three at most ;; MULTI - CAP AT 3 ;; Select at most 3 ;; Höchstens drei Antworten ;; Jusqu'à 3 réponses ;; Trois choix maximum ;; Hasta 3 opciones ;; MULTI UP TO THREE CODES ;; 3 or fewer answers ;; Accept up to 3 answers only ;; MULTICODE (3 MAXIMUM)
multi picks 3..3 <== They have to choose exactly three ;; Three answers are required ;; Force 3 selections ;; Must select 3 ;; Exactement 3 réponses
shuffled <== Mix up the order of the options for each person. ;; Present the answers in a random order ;; The order of the options should be random ;; Please randomise the list for every respondent ;; Answer order is randomised ;; Show options in a different order for each respondent ;; RANDOMISE ANSWER ORDER ;; RANDOMIZE CODES ;; Jumble the answers ;; Display randomly ;; Reihenfolge der Antworten zufällig ;; Antworten in zufälliger Reihenfolge anzeigen ;; Présenter les réponses dans un ordre aléatoire ;; Mostrar las opciones en orden aleatorio ;; RANDOMIZE ALL ;; Randomly order the choices ;; Shuffled list
fixed <== Keep the options in the order shown ;; Do not change the order ;; Leave the order as it is ;; The list should not be randomised ;; Order is fixed ;; No randomisation ;; Show in the order given ;; Reihenfolge nicht verändern ;; Sin rotar ;; Pas de rotation
shuffled anchor 97 anchor 99 <== Shuffle the options but keep "Other" and "None of these" at the bottom ;; Randomise the first three ;; Randomise, with the last two options fixed ;; Random order apart from 97 and 99 ;; RANDOMIZE (EXCEPT OTHER/NONE) ;; Shuffle. Other and None stay at the end. ;; RANDOMISE, KEEPING CODES 97 AND 99 AT THE END ;; Randomisieren, 97 und 99 am Ende fixieren ;; Aleatorizar excepto 97 y 99 ;; Randomize; do not randomize 97 or 99
anchor 99 <== @99 Keep this at the bottom ;; @99 This option always comes last ;; @99 Always show last ;; @99 Not shuffled ;; @99 Do not move ;; @99 ANCHOR TO BOTTOM ;; @99 HOLD ;; @99 FIXED LAST ;; @99 stays last ;; @99 Exclude from randomisation ;; @99 nicht rotieren ;; @99 bleibt am Ende ;; @99 ne pas permuter ;; @99 ANCHOR AT END OF LIST ;; @99 Remains in position
exclusive 99 <== @99 Cannot be ticked together with anything else ;; @99 Selecting this clears the other answers ;; @99 This is an exclusive option ;; @99 EXCLUSIVE ANSWER ;; @99 Must be the only answer ;; @99 Not with other codes ;; @99 SINGLE ;; @99 Can only be selected on its own ;; @99 CANNOT MULTICODE ;; @99 If ticked, no other option can be selected ;; @99 schließt andere Antworten aus ;; @99 réponse exclusive ;; @99 respuesta excluyente ;; Make "None of these" exclusive ;; "None of these" cannot be combined with any other answer
open 97 <== @97 Add a text box ;; @97 Provide a box for them to type in ;; @97 With free text field ;; @97 Let them write in their answer ;; @97 OPEN-END BOX ;; @97 Ask them to specify ;; @97 INSERT TEXT BOX ;; @97 CAPTURE VERBATIM ;; @97 mit Freitextfeld ;; @97 avec champ libre ;; @97 con campo de texto ;; Code 97 needs a text box ;; @97 Show a text box if selected ;; @97 open text, required
optional <== Respondents may leave this blank. ;; This question is optional ;; They don't have to answer ;; No answer is required ;; Can be left unanswered ;; Allow respondents to skip this question ;; An answer is not mandatory ;; OK to leave blank ;; NOT FORCED ;; Antwort freiwillig ;; Réponse non obligatoire ;; Puede dejarse en blanco ;; Required: no
required <== An answer is required ;; They must answer this question ;; Cannot be skipped ;; Do not allow a blank answer ;; Required: yes`, at("Which?", teas, ""))

	check(t, `
number range 1..30 <== A number no lower than 1 and no higher than 30. ;; Accept whole numbers between 1 and 30. ;; The answer must be a whole number from 1 to 30 ;; Numeric box; lowest 1, highest 30 ;; Only allow numbers in the range 1-30 ;; Number field (min. 1, max. 30) ;; Réponse numérique, de 1 à 30 ;; NUMERIC, 1-30 ONLY ;; Valid answers are 1 through 30 ;; Enter number of cups, 1-30 ;; Numeric response, limits 1 and 30 ;; RECORD NUMBER 1-30 ;; Type-in number, 1 to 30 cups ;; Ganze Zahl von 1 bis 30 ;; Número entre 1 y 30 ;; Reject anything below 1 or above 30. Numeric. ;; NUMERIC [MIN=1; MAX=30] ;; Zahlenfeld, nur Werte zwischen 1 und 30 zulassen ;; 2-digit numeric, range 1-30
text <== A box for free text ;; Let them type their answer ;; Large text box ;; Open question, no character limit ;; Written answer ;; Multi-line text ;; Single line of text ;; Freie Texteingabe ;; Réponse libre ;; Texto abierto ;; OPEN END - RECORD VERBATIM`, at("How many cups?", "", ""))

	check(t, `number range 0..100 total 100 <== NUMERIC, 0-100 EACH, MUST SUM TO 100 ;; Percentages between 0 and 100 that add up to 100 ;; Each box takes 0 to 100. The total has to be 100. ;; Numeric, 0-100 per item; check that the total equals 100%`, at("Split it", "Assam|Ceylon", ""))
}

func TestRoutingInProse(t *testing.T) {
	check(t, `
<== Everyone sees this question. ;; Ask this of everybody ;; Shown to all respondents ;; For everyone ;; All participants answer this ;; BASE = ALL ;; ALL TO ANSWER ;; No filter ;; Base: Total sample ;; Alle Befragten ;; Tous les répondants ;; Todos los encuestados ;; ASK ALL COMPLETES ;; Base: all adults
if Q7=1 <== Show this only to people who chose answer 1 in question 7. ;; If the answer to question 7 is "Yes", ask: ;; Ask those who own a teapot (question 7, code 1). ;; This question is only for those who said yes to question 7 ;; Only people who answered Yes at Q7 should see this ;; Only display this question when Q7 is Yes ;; For respondents who gave answer 1 at Q7 ;; This appears only if they answered "Yes" in question 7 ;; Applies to those who ticked Yes in Q7 ;; If they said "Yes" to the last question ;; Follow-up for those answering yes at Q7 ;; ASK ALL WHO ANSWERED YES (CODE 1) AT Q7 ;; Put this question only to people coding 1 at Q7 ;; BASE: THOSE WHO OWN A TEAPOT AT Q7 (CODE 1) ;; BASE: Q7/1 ;; ASK IF Q7 EQ 1 ;; ASK WHERE Q7 = 1 ;; Condition: Q7 equals Yes ;; ONLY ASK IF Q7 IS CODED 1 ;; Ask if respondent says Yes at Q7 ;; Visible if {Q7} = 1 ;; IF Q7 = 1 (YES) THEN ASK ;; ASK IF 1 @Q7 ;; ROUTING: ASK IF YES (1) AT Q7 ;; ASK IF Q7 = 1 YES ;; Base: teapot owners [Q7=1] ;; Ask Yes at Q7 ;; Q7 = 1 only ;; Ask if owns a teapot (Yes at Q7) ;; Ask only when the answer given at Q7 was Yes
if Q7=1 <== Nur an Befragte, die bei F7 „Yes“ geantwortet haben ;; Diese Frage nur anzeigen, wenn F7 = 1 ;; Falls in F7 Antwort 1 gewählt wurde ;; FILTER: F7 = Code 1 ;; Uniquement si la réponse à Q7 est 1 ;; Poser aux personnes ayant répondu « Yes » en Q7 ;; Filtre : Q7 = 1 ;; Aux répondants qui ont coché la modalité 1 en Q7 ;; Solo para quienes contestaron “Yes” en P7 ;; Mostrar esta pregunta solo si en P7 marcó el código 1 ;; A los que responden 1 en P7 ;; Si la respuesta a P7 es 1
if not (Q7=2) <== Skip this question if they selected "No" at question 7. ;; Not for people who said No at Q7 ;; Everyone apart from those who answered "No" to question 7 ;; Anyone who chose No in Q7 should not see this question ;; People who answered No at Q7 skip this question ;; Leave this out when Q7 is No ;; Ask all, unless Q7 = 2 ;; Base: all, excluding code 2 at Q7 ;; ASK IF Q7 IS ANYTHING OTHER THAN 2 ;; ASK IF Q7 DOES NOT EQUAL 2 ;; Alle außer Code 2 in F7 ;; À tous sauf code 2 en Q7 ;; A todos excepto código 2 en P7 ;; Nicht stellen, wenn F7 = 2 ;; Ne pas poser si Q7 = 2 ;; No preguntar si P7 = 2
if not (Q2=1) <== À ceux qui ne citent pas le code 1 en Q2 ;; Ask people who have not bought Assam (question 2) ;; Ask if they didn't tick Assam in question 2 ;; Wenn Assam in F2 nicht genannt ;; Si no menciona Assam en P2 ;; ASK ALL NOT CODING 1 AT Q2 ;; Base: those not selecting code 1 at Q2
if picks at Q2 > 1 <== Filter: mehr als eine Nennung in F2 ;; Only if they picked more than one option in question 2 ;; Ask if several teas were chosen at Q2 ;; Si plus d'une réponse en Q2 ;; Si menciona más de una marca en P2 ;; ASK IF MULTICODED AT Q2 ;; Ask if the number of answers at Q2 is greater than 1
if picks at Q2 >= 1 <== Ask if at least one brand is selected at Q2 ;; Wenn mindestens eine Marke in F2 genannt
if Q2=1,2,3,97 <== Ask anyone who picked any tea in question 2 ;; ASK IF ANY SELECTED AT Q2
if not (Q2=99) <== Ask unless "None of these" was ticked at Q2 ;; ASK IF Q2 IS NOT NONE ;; Skip if none selected at Q2
if Q2=1,2 <== Ask if either Assam or Ceylon was chosen in Q2 ;; ASK IF ANY OF CODES 1-2 AT Q2 ;; Base: all who bought Assam and/or Ceylon at Q2
if Q1 >= 10 and not (S1 < 18) <== Ask only if they drink at least 10 cups at question 1, unless they are under 18 (S1).
if Q1 > 0 <== Ask if the number given at Q1 is above zero ;; Only if they entered more than 0 in question 1 ;; ASK IF Q1 IS GREATER THAN ZERO ;; Wenn F1 größer 0 ;; Si Q1 est supérieur à 0 ;; Si P1 es mayor que 0
if S1 >= 65 <== Ask those aged 65 and over ;; Only for respondents who are 65 or older (S1) ;; Base: 65+ at S1 ;; Nur Befragte ab 65 Jahren ;; Aux 65 ans et plus ;; Solo si tiene 65 años o más ;; ASK IF AGE 65+ ;; Ask if the respondent is at least 65 years old
if Q4=3,4 <== If the answer to question 4 is "Dissatisfied" or "Very dissatisfied", ask: ;; Ask those who are unhappy (codes 3-4 at Q4) ;; Base: bottom 2 box at Q4 ;; ASK IF DISSATISFIED (3 OR 4) AT Q4
if Q4=1,2 <== ASK IF TOP 2 BOX AT Q4 ;; Base: T2B at Q4
if Q3 statement 1=1,2 <== Base: those who are critical (codes 1-2) of statement 1 at Q3 ;; Ask if they rated Assam as "Very poor" or "Poor" in question 3 ;; Only if the first statement in Q3 is 1 or 2 ;; ASK IF Q3.1 = 1-2 ;; ASK IF CODE 1 OR 2 AT Q3 FOR ASSAM ;; Ask if Q3 (row 1) is 2 or lower ;; ASK IF Q3[1] = 1,2
if S2=2 and Q7=1 <== Ask women (S2=2) who own a teapot (Q7=1) ;; Only if S2 is Female and they answered Yes at Q7 ;; ASK IF BOTH S2=2 AND Q7=1 ;; Ask if S2 = 2, and Q7 = 1
if S2=2 or Q7=1 <== Ask if either S2=2 or Q7=1 ;; Ask anyone who is female (S2=2) or owns a teapot (Q7=1)
if Q2=1 or Q7=1 <== ASK IF CODE 1 AT Q2 OR Q7`, at("Which?", teas, ""))

	check(t, `
single; terminate if Q8=99 <== Anyone who drinks none (code 99) should be thanked and screened out. ;; If they choose "None of these", end the survey. ;; Screen out anyone who selects None of these ;; @99 Not eligible - end survey ;; @99 Thank and end interview ;; @99 Screen-out ;; @99 STOP HERE ;; @99 Send to the screen-out page ;; @99 ends the survey ;; @99 GO TO CLOSE ;; @99 TERMINATE INTERVIEW ;; @99 THANK & TERMINATE ;; @99 TERMINATE AND TALLY ;; People who answer 99 are not eligible ;; Respondents selecting code 99 do not qualify ;; The survey ends if None of these is chosen ;; TERM IF 99 ;; CLOSE CODE 99 ;; Bei Code 99 Befragung beenden ;; @99 Ende der Befragung ;; @99 STOP ;; Mettre fin au questionnaire si code 99 ;; @99 AGRADECER Y TERMINAR ;; If 99 is ticked, thank them and close the interview ;; @99 Disqualified ;; @99 OUT ;; @99 TERMINATE (code 12) ;; @99 Terminate: not a tea drinker ;; TERMINATE IF Q8 = 99 (NONE)
single; terminate if not (Q8=1,2) <== Only people who choose Assam or Ceylon may continue. ;; To qualify, respondents must select code 1 or 2 ;; Respondents need to answer 1 or 2 to go on ;; End the survey if neither Assam nor Ceylon is selected ;; MUST CODE 1 OR 2, OTHERWISE CLOSE ;; QUALIFY IF CODES 1-2 ;; Codes 1-2 continue, all others close ;; Close if not code 1 or 2 ;; Recruit codes 1-2 only ;; Nur Code 1 oder 2 weiter, sonst Ende ;; Continuer si code 1 ou 2, sinon STOP ;; Debe responder 1 o 2 para continuar
single; jump D1 if Q8=99 <== If they answer "None of these", send them to D1. ;; People who pick None of these go straight to D1 ;; @99 Skip ahead to D1 ;; @99 >> D1 ;; @99 Next: D1 ;; @99 Take them to question D1 ;; @99 ROUTE TO D1 ;; @99 Continue with D1 ;; Skip to D1 when the answer is 99 ;; Bei Antwort 99 weiter zu D1 ;; @99 Passer directement à la question D1 ;; Si responde 99, pasar a la pregunta D1 ;; IF CODE 99 SKIP TO D1. ALL OTHERS CONTINUE
single; jump D1 if always <== After this question, go straight to D1. ;; Everyone who answers this then goes to D1 ;; NOW GO TO D1 ;; Then skip to D1
single; jump D1 if not (Q8=1) <== If they choose Assam carry on; everyone else goes to D1 ;; Go to D1 unless code 1`, at("Which tea do you drink?", teas, "", "SINGLE"))

	check(t, `
1:[Q2=1] 2:[Q2=2] <== Only show the options they ticked in question 2. ;; Carry over the teas they checked in question 2 ;; The list should contain only the teas chosen at Q2 ;; Offer only what they selected in Q2 ;; Limit the list to the answers given at Q2 ;; Use the brands mentioned at Q2 ;; PIPE THROUGH CODES SELECTED AT Q2 ;; FILTER ON Q2 ANSWERS ;; MASK LIST BASED ON Q2 ;; Show just the ones selected at Q2 ;; Hide any option they did not pick at Q2 ;; RESTRICT TO Q2 MENTIONS ;; Display options selected in Q2 only ;; Nur die in Frage 2 gewählten Antworten vorlegen ;; Ne proposer que les réponses cochées en Q2 ;; Mostrar únicamente las opciones marcadas en P2 ;; AUTO-FILL WITH BRANDS SELECTED AT Q2 ;; Show only brands selected at Q2, always showing None of these ;; SHOW ALL SELECTED AT Q2 ;; LIST = BRANDS AWARE OF AT Q2 ;; Show only the teas they have bought (Q2)
1:[not (Q2=1)] 2:[not (Q2=2)] <== Leave out the options already chosen at Q2 ;; Don't show anything they ticked in question 2 ;; Show the teas they did not pick in Q2 ;; Ne pas afficher les marques citées en Q2 ;; No mostrar las marcas seleccionadas en P2 ;; Show all brands except those selected at Q2`, at("Which?", "Assam|Ceylon|None of these=99", ""))
}

func TestClientsSentences(t *testing.T) {
	check(t, `
optional <== It is fine for them to leave it empty ;; They should be able to move on without answering ;; This is sensitive, so don't force an answer
shuffled <== Please show the blends in a random order ;; The order should vary from person to person ;; The client wants these randomized ;; Vary the order ;; The shops ought to be randomised
multi picks ..3 <== Let them pick up to three reasons ;; Cap this at three selections ;; Pick three at the very most
single <== We need just one answer here ;; Just one
dropdown <== A drop-down list would work best here ;; Please present this as a pull-down menu
exclusive 99 <== @99 this should untick everything else ;; @99 can't go with the others
open 97 <== @97 give them space to write the name ;; @97 with a box for the name ;; @97 ask what it is
if not (Q7=2) <== There is no need to ask this if they said No at Q7
if Q7=1 <== Show when Yes is checked in #7 ;; Owners (code 1 at Q7) get this question instead ;; This one is only for owners, i.e. those who said Yes at Q7 ;; If Q7 was Yes, show this question; otherwise move on
terminate if Q8=99 <== @99 if they pick this, the survey should end ;; @99 they are no use to us, so thank them and close`, at("Which?", teas, ""))

	check(t, `single; jump D1 if ?; ! <== Those who have never had one should go directly to D1 ;; Note: Those who have never had one should go directly to D1`, at("When?", "Today|Earlier|Not yet", "", "SINGLE"))
}

// Each of these was once read as something that it does not say.
func TestLookalikesAreToldApart(t *testing.T) {
	check(t, `
if Q2=1 and not (Q2=2,3,97,99) <== ASK IF Q2 = 1 AND NO OTHER
mask ?; ! <== DO NOT SHOW CODE 3
2:[S2=1] <== IF MALE, SHOW CODE 2
terminate if ?; ! <== TERMINATE IF ONLY CODE 1 SELECTED ;; TERMINATE IF FEWER THAN 2 SELECTED
multi picks 2.. <== MULTI. MUST SELECT AT LEAST 2 TO CONTINUE
! <== RANDOMLY SELECT 2 ;; SHOW LOGOS
ranking picks ..3 <== RANK 1-3
multi picks ..3 <== 3 réponses possibles ;; 3 answers allowed
rotated anchor 97 anchor 99 <== Antwortvorgaben 1-3 rotieren ;; CODES 1-3 ROTATED
if Q7=1; Q9 if Q7=1 <== ASK THE NEXT 2 QUESTIONS IF Q7=1 ;; Q8 AND Q9 ARE ONLY FOR PEOPLE WHO SAID YES AT Q7
if ?; Q9 if ?; D1 if ?; ! <== ASK THE FOLLOWING QUESTIONS ONLY IF Q7=1
D if Q7=1 <== Section D is only for Q7=1
loop [Q2=1] [Q2=2] [Q2=3] [Q2=97] <== FOR EACH BRAND BOUGHT AT Q2 ASK:`, at("Which?", teas, ""))
}

func TestInstructionsThatSpanQuestions(t *testing.T) {
	check(t, `
if Q7=1; Q9 if Q7=1 <== ASK IF Q7=1 && SAME BASE AS Q8
loop [Q2=1]; Q9 loop [Q2=1] <== START LOOP: ASSAM SELECTED AT Q2 && END LOOP`, func(instructions ...string) *survey.Survey {
		s := study(question("Q8", "Which?", teas, "", instructions[0]))
		s.Questions()[10].Instructions = []survey.Instruction{{Text: instructions[1]}}
		return s
	})
	check(t, `terminate if ?; ! <== @1 CLOSE && Respondents who do not qualify are closed at the end of the screener`, func(instructions ...string) *survey.Survey {
		return study(question("Q8", "Which?", teas, "", instructions[0]), instructions[1])
	})
}

func TestOtherHousesWordings(t *testing.T) {
	check(t, `
optional <== Antwort nicht erzwingen ;; Question facultative ;; No forzar respuesta ;; ALLOW RESPONDENT TO SKIP
single <== Einfachwahl ;; Elección única ;; Single choice, 11-point scale
anchor 99; jump D1 if Q8=99 <== @99 Position fix → weiter mit D1
exclusive 99 <== @99 nicht mit anderen Antworten kombinierbar ;; @99 incompatible avec les autres réponses ;; @99 No se puede combinar con otras respuestas
if S1 >= 30 and Q1 > 2 <== Filter: S1 mindestens 30 und mehr als 2 in Q1 ;; Ask if S1 is at least 30 and more than 2 at Q1
multi picks 1..2 <== One or two answers
if S2=2 and not (Q7=2) <== Si código 2 en S2 y no código 2 en Q7
if Q2=1,2,3,97 <== Wenn in Q2 eine Marke genannt ;; Si une marque citée en Q2
if not (Q2=1,2) <== Si ni 1 ni 2 en Q2
if Q5=3 and not (Q7=1) <== Base: earning 40,000+ (Q5 code 3), excluding owners (Q7 code 1)
if Q1 >= 20 <== SI AU MOINS 20 KM EN Q1
if Q7=1 and S2=2 <== AUX PROPRIÉTAIRES (Q7 = 1) DE SEXE FÉMININ (S2 = 2)
single if Q7=1 and S1 < 50 <== EINFACHAUSWAHL && BASIS: BESITZER (Q7 = 1), DIE JÜNGER ALS 50 SIND (S1)
single if Q4=3 <== Radio · Show if: Q4 = 3 ;; SINGLE && Waited 15+ minutes (code 3 at Q4)`, at("Which?", teas, ""))

	check(t, `
number total 100 <== Constant sum (100%) ;; Konstantsumme 100
number; terminate if Q8 < 18 <== NUMERIC && Logic: Disqualify if under 18
number; terminate if ?; ! <== NUMERIC && Terminate if under 30 for owners (Q7=1)`, at("How old are you?", "", ""))

	check(t, `number; terminate if Q8 > 9 <== NUMERIC && Close if over 9`, at("How many?", "Don't know=99", ""))
}
