<?xml version="1.0" encoding="UTF-8"?>
<survey alt="City bike hire" compat="153" delphi="1" state="testing">

<samplesources default="0">
  <samplesource list="0">
    <title>Open link</title>
    <exit cond="terminated">Thank you. That is all we need today.</exit>
    <exit cond="qualified">Thank you. Your answers are saved.</exit>
  </samplesource>
</samplesources>

<define label="bikes">
  <row label="r1">Classic bike</row>
  <row label="r2">Electric bike</row>
  <row label="r3">Cargo bike</row>
</define>

<number label="S1" optional="0" size="2" verify="range(10,99)">
  <title>How old are you?</title>
</number>
<suspend/>

<term label="tAge" cond="not S1.check('18-75')">S1: age</term>

<checkbox label="S2" atleast="1" shuffle="rows">
  <title>Do you work in any of these fields?</title>
  <comment>Select all that apply</comment>
  <row label="r1">Market research</row>
  <row label="r2">Public transport</row>
  <row label="r3">Retail</row>
  <row label="r4">Health care</row>
  <row label="r99" exclusive="1" randomize="0">None of these</row>
</checkbox>
<suspend/>

<term label="tField" cond="S2.r1 or S2.r2">S2: works in the field</term>

<radio label="S3">
  <title>When did you last hire a city bike?</title>
  <comment>Select one</comment>
  <row label="r1">In the past week</row>
  <row label="r2">In the past month</row>
  <row label="r3">In the past year</row>
  <row label="r4">Longer ago</row>
  <row label="r5">Never</row>
</radio>
<suspend/>

<term label="tLapsed" cond="S3.r4 or S3.r5">S3: no recent ride</term>

<number label="Q1" optional="0" size="3" verify="range(0,300)">
  <title>About how many rides have you taken in the past <b>month</b>?</title>
</number>
<suspend/>

<checkbox label="Q2" atleast="1" shuffle="rows">
  <title>What have you used a city bike for?</title>
  <comment>Select all that apply</comment>
  <row label="r1">Getting to work or study</row>
  <row label="r2">Shopping or errands</row>
  <row label="r3">Meeting friends or family</row>
  <row label="r5">Sightseeing</row>
  <row label="r97" open="1" randomize="0">Something else</row>
</checkbox>
<suspend/>

<checkbox label="Q3" atleast="1">
  <title>Which kinds of bike have you hired?</title>
  <comment>Select all that apply</comment>
  <insert source="bikes"/>
</checkbox>
<suspend/>

<radio label="Q4">
  <title>Which of them did you like <b>best</b>?</title>
  <comment>Select one</comment>
  <insert source="bikes"/>
</radio>
<suspend/>

<radio label="Q5" cond="Q3.r1">
  <title>Has an electric bike ever run out of charge during your ride?</title>
  <comment>Select one</comment>
  <row label="r1">Yes</row>
  <row label="r2">No</row>
  <row label="r98">Don't remember</row>
</radio>
<suspend/>

<radio label="Q6">
  <title>How would you rate each of these?</title>
  <comment>Select one in each row</comment>
  <row label="r1">Finding a bike nearby</row>
  <row label="r2">Finding a free dock</row>
  <row label="r3">The condition of the bikes</row>
  <row label="r4">The app</row>
  <col label="c1">Very poor</col>
  <col label="c2">Poor</col>
  <col label="c3">Fair</col>
  <col label="c4">Good</col>
  <col label="c5">Very good</col>
</radio>
<suspend/>

<checkbox label="Q7" atleast="1" shuffle="rows">
  <title>Have you had any of these problems?</title>
  <comment>Select all that apply</comment>
  <row label="r1">A bike would not unlock</row>
  <row label="r2">A flat tire</row>
  <row label="r3">Brakes that did not work well</row>
  <row label="r4">A wrong charge</row>
  <row label="r99" randomize="0">None of these</row>
</checkbox>
<suspend/>

<goto cond="Q7.r99" target="Q9"/>

<radio label="Q8">
  <title>Did you report the problem?</title>
  <comment>Select one</comment>
  <row label="r1">Yes, in the app</row>
  <row label="r2">Yes, by phone</row>
  <row label="r3">No</row>
</radio>
<suspend/>

<checkbox label="Q9" atleast="1" atmost="4" shuffle="rows">
  <title>Which of these would make you ride more often?</title>
  <row label="r1">Lower prices</row>
  <row label="r2">More docks near my home</row>
  <row label="r3">Safer cycle lanes</row>
  <row label="r4">Lighter bikes</row>
  <row label="r5">Helmets for hire</row>
  <row label="r6">Child seats</row>
</checkbox>
<suspend/>

<number label="Q10" optional="0" size="2" verify="range(0,10)">
  <title>On a scale of 0 to 10, how likely are you to recommend city bikes to a friend?</title>
</number>
<suspend/>

<textarea label="Q11" cond="Q10.ival le 6" optional="1">
  <title>What is the main reason for your score?</title>
</textarea>
<suspend/>

<radio label="Q13">
  <title>Which part of the city do you live in?</title>
  <comment>Select one</comment>
  <row label="r1" value="1">Center</row>
  <row label="r2" value="2">North</row>
  <row label="r3" value="3">South</row>
  <row label="r4" value="4">Outside the city</row>
  <row label="r5" value="5">Prefer not to say</row>
</radio>
<suspend/>

</survey>
