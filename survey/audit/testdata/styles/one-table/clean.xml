<survey alt="Rail travel study" compat="153" delphi="1" state="testing">

<number label="S1" verify="range(16,99)" optional="0">
  <title>Please enter your age.</title>
</number>
<suspend/>

<term label="young" cond="S1.ival lt 18">Under 18</term>

<checkbox label="S2" shuffle="rows" atleast="1">
  <title>Which of these have you used in the last 12 months?</title>
  <row label="r1" value="1">Train</row>
  <row label="r2" value="2">Long-distance coach</row>
  <row label="r3" value="3">Domestic flight</row>
  <row label="r4" value="4">Ferry</row>
  <row label="r99" value="99" exclusive="1" randomize="0">None of these</row>
</checkbox>
<suspend/>

<term label="none" cond="S2.r99">No travel</term>

<radio label="S3" cond="S2.r1">
  <title>How many train journeys did you make?</title>
  <row label="r1" value="1">1</row>
  <row label="r2" value="2">2 to 5</row>
  <row label="r3" value="3">6 to 10</row>
  <row label="r4" value="4">11 or more</row>
</radio>
<suspend/>

<radio label="Q1" cond="S2.r1">
  <title>Thinking about the most recent journey that you made by train, and not counting any trips to or from your usual place of work, which kind of ticket did you have?</title>
  <row label="r1" value="1">Single</row>
  <row label="r2" value="2">Return</row>
  <row label="r3" value="3">Open return</row>
  <row label="r4" value="4">A season ticket or a pass that covers any number of journeys in a given period of time</row>
  <row label="r98" value="98">Don't know</row>
</radio>
<suspend/>

<goto target="Q3" cond="Q1.r98"/>

<textarea label="Q2" cond="Q1.r1 or Q1.r2 or Q1.r3" optional="0">
  <title>Please tell us why you chose that ticket.</title>
</textarea>
<suspend/>

<radio label="Q3" shuffle="rows">
  <title>Please rate each of the following.</title>
  <col label="c5" value="5">Very good</col>
  <col label="c4" value="4">Fairly good</col>
  <col label="c3" value="3">Neither good nor poor</col>
  <col label="c2" value="2">Fairly poor</col>
  <col label="c1" value="1">Very poor</col>
  <row label="r1" value="1">Punctuality</row>
  <row label="r2" value="2">The amount of room for you and for your luggage</row>
  <row label="r3" value="3">Value for money</row>
</radio>
<suspend/>

<checkbox label="Q4" atleast="1">
  <title>Where did you book?</title>
  <row label="r1" value="1">At the station</row>
  <row label="r2" value="2">Online</row>
  <row label="r97" value="97" open="1">Somewhere else (please specify)</row>
</checkbox>
<suspend/>

<radio label="D1">
  <title>Your home region</title>
  <row label="r1" value="1">North</row>
  <row label="r2" value="2">South</row>
  <row label="r3" value="3">Outside the UK</row>
</radio>
<suspend/>

<textarea label="D2" optional="1">
  <title>Is there anything else that you would like to add?</title>
</textarea>
<suspend/>

</survey>
