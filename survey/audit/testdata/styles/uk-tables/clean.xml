<survey alt="uk-tables" compat="153" delphi="1" state="testing">

<radio label="Q1x1">
  <title>Which of these best describes your home?</title>
  <row label="r1" value="1">Owned outright</row>
  <row label="r2" value="2">Owned with a mortgage</row>
  <row label="r3" value="3">Rented privately</row>
  <row label="r4" value="4">Rented from the council or a housing association</row>
  <row label="r5" value="5">I live with family or friends</row>
</radio>
<suspend/>

<term label="t1" cond="Q1x1.r5">Screened out</term>

<radio label="Q1x2">
  <title>Are you responsible for paying the energy bills?</title>
  <row label="r1" value="1">Yes, solely</row>
  <row label="r2" value="2">Yes, jointly</row>
  <row label="r3" value="3">No</row>
</radio>
<suspend/>

<term label="t2" cond="not Q1x2.r1 and not Q1x2.r2">Screened out</term>

<checkbox label="Q1x3" shuffle="rows" atleast="1">
  <title>How is your home heated?</title>
  <row label="r1" value="1">Gas boiler</row>
  <row label="r2" value="2">Heat pump</row>
  <row label="r3" value="3">Electric heaters</row>
  <row label="r4" value="4">Oil boiler</row>
  <row label="r5" value="5">Wood burner</row>
  <row label="r6" value="97" open="1" randomize="0">Something else</row>
  <row label="r7" value="98" exclusive="1" randomize="0">Don't know</row>
</checkbox>
<suspend/>

<number label="Q1x4" cond="Q1x3.r1 or Q1x3.r4" verify="range(0,40)" optional="0">
  <title>How many years old is your boiler?</title>
</number>
<suspend/>

<condition label="owner" cond="Q1x1.r1 or Q1x1.r2">Owner</condition>

<radio label="Q1x5" cond="condition.owner and Q1x4.ival ge 11">
  <title>Do you plan to replace it in the next two years?</title>
  <row label="r1" value="1">Yes</row>
  <row label="r2" value="2">No</row>
  <row label="r3" value="98">Not sure</row>
</radio>
<suspend/>

<block label="owners" cond="condition.owner">

<checkbox label="Q2x1" atleast="1">
  <title>Which of these improvements have you made?</title>
  <row label="r1" value="1">Loft insulation</row>
  <row label="r2" value="2">Double glazing</row>
  <row label="r3" value="3">Solar panels</row>
  <row label="r4" value="4">Smart thermostat</row>
  <row label="r5" value="99" exclusive="1">None of these</row>
</checkbox>
<suspend/>

<goto cond="Q2x1.r5" target="Q3x1"/>

<radio label="Q2x2" rowCond="row.label == 'r5' or Q2x1[row]">
  <title>Which one saved you the most money?</title>
  <row label="r1" value="1">Loft insulation</row>
  <row label="r2" value="2">Double glazing</row>
  <row label="r3" value="3">Solar panels</row>
  <row label="r4" value="4">Smart thermostat</row>
  <row label="r5" value="98">Too early to say</row>
</radio>
<suspend/>

<radio label="Q2x3" cond="not Q2x2.r5" shuffle="rows" rowShuffle="flip">
  <title>Would you recommend [pipe: Q2x2] to a neighbour?</title>
  <row label="r1" value="1">Definitely</row>
  <row label="r2" value="2">Probably</row>
  <row label="r3" value="3">Probably not</row>
  <row label="r4" value="4">Definitely not</row>
</radio>
<suspend/>

</block>

<radio label="Q3x1" cond="not condition.owner">
  <title>Has your landlord made any improvements in the past year?</title>
  <row label="r1" value="1">Yes</row>
  <row label="r2" value="2">No</row>
</radio>
<suspend/>

<radio label="Q3x2" shuffle="rows">
  <title>How far do you agree or disagree with each statement?</title>
  <row label="r1" value="1">My home is hard to keep warm</row>
  <row label="r2" value="2">I understand my energy bill</row>
  <row label="r3" value="3">I trust my supplier</row>
  <col label="c1" value="1">Agree strongly</col>
  <col label="c2" value="2">Agree slightly</col>
  <col label="c3" value="3">Disagree slightly</col>
  <col label="c4" value="4">Disagree strongly</col>
  <col label="c5" value="98">Don't know</col>
</radio>
<suspend/>

<textarea label="Q3x3" cond="Q3x2.r1.c1 or Q3x2.r1.c2" optional="1">
  <title>What makes it hard to keep warm?</title>
</textarea>
<suspend/>

<select label="Q3x4" minRanks="3" optional="1" shuffle="rows" unique="none,cols" uses="ranksort.4">
  <title>Please rank the three things that would help you most.</title>
  <row label="r1" value="1">A grant</row>
  <row label="r2" value="2">Independent advice</row>
  <row label="r3" value="3">A list of trusted installers</row>
  <row label="r4" value="4">A low-cost loan</row>
  <row label="r5" value="5">A home visit</row>
  <choice label="ch1">1</choice>
  <choice label="ch2">2</choice>
  <choice label="ch3">3</choice>
</select>
<suspend/>

</survey>
