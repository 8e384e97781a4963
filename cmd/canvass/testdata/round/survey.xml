<survey alt="Tea habits" state="testing">

<number label="S1" optional="0" size="2" verify="range(1,99)">
  <title>How old are you?</title>
</number>
<suspend/>

<term label="young" cond="S1.ival lt 18">Too young</term>

<checkbox label="Q1" atleast="1">
  <title>Which teas did you buy in the <b>past month</b>?</title>
  <row label="r1">Green</row>
  <row label="r2">Black</row>
  <row label="r3">Oolong</row>
  <row label="r99" exclusive="1">None of these</row>
</checkbox>
<suspend/>

<condition label="black" cond="Q1.r2">Buys black tea</condition>

<radio label="Q2" cond="condition.black">
  <title>Do you take milk with black tea?</title>
  <row label="r1">Yes</row>
  <row label="r2">No</row>
</radio>
<suspend/>

<radio label="teapot">
  <title>Do you own a teapot?</title>
  <row label="r1">Yes</row>
  <row label="r2">No</row>
</radio>
<suspend/>

<textarea label="Q4" optional="0">
  <title>What would make you drink more tea?</title>
</textarea>
<suspend/>

</survey>
