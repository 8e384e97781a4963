<survey alt="us-notes" compat="153" delphi="1" state="testing">

<number label="age" verify="range(1,115)" optional="0">
  <title>Please enter your age.</title>
</number>
<suspend/>

<term label="t1" cond="age.ival le 20">Screened out</term>

<checkbox label="pets" shuffle="rows" atleast="1">
  <title>Which pets live in your home?</title>
  <row label="r1">Dog</row>
  <row label="r2">Cat</row>
  <row label="r3">Bird</row>
  <row label="r4">Fish</row>
  <row label="r96" open="1" randomize="0">Another pet (specify)</row>
  <row label="r99" exclusive="1" randomize="0">No pets</row>
</checkbox>
<suspend/>

<term label="t2" cond="not (pets.r1 or pets.r2)">Screened out</term>

<radio label="buyer">
  <title>Who buys the pet food in your household?</title>
  <row label="r1">Only me</row>
  <row label="r2">Mostly me</row>
  <row label="r3">Shared equally</row>
  <row label="r4">Mostly someone else</row>
  <row label="r5">Only someone else</row>
</radio>
<suspend/>

<term label="t3" cond="buyer.r4 or buyer.r5">Screened out</term>

<number label="dogs" cond="pets.r1" verify="range(1,12)" optional="0">
  <title>How many dogs do you have?</title>
</number>
<suspend/>

<radio label="samefood" cond="dogs.ival gt 1">
  <title>Do all your dogs eat the same food?</title>
  <row label="r1">Yes</row>
  <row label="r2">No</row>
</radio>
<suspend/>

<checkbox label="stores" shuffle="rows" atleast="1">
  <title>Where have you bought pet food in the past 6 months?</title>
  <row label="r1">Grocery store</row>
  <row label="r2">Pet superstore</row>
  <row label="r3">Farm supply store</row>
  <row label="r4">Veterinarian</row>
  <row label="r5">Website or app</row>
</checkbox>
<suspend/>

<radio label="mainstore" cond="stores.count ge 2" rowCond="stores[row]">
  <title>And where do you buy it most often?</title>
  <row label="r1">Grocery store</row>
  <row label="r2">Pet superstore</row>
  <row label="r3">Farm supply store</row>
  <row label="r4">Veterinarian</row>
  <row label="r5">Website or app</row>
</radio>
<suspend/>

<checkbox label="notused" rowCond="row.label == 'r99' or not stores[row]" atleast="1">
  <title>Which of these would you consider using?</title>
  <row label="r1">Grocery store</row>
  <row label="r2">Pet superstore</row>
  <row label="r3">Farm supply store</row>
  <row label="r4">Veterinarian</row>
  <row label="r5">Website or app</row>
  <row label="r99" exclusive="1">None of these</row>
</checkbox>
<suspend/>

<goto cond="not stores.r5" target="matters"/>

<radio label="autoship">
  <title>Do you have an automatic delivery set up?</title>
  <row label="r1">Yes</row>
  <row label="r2">No</row>
  <row label="r98">Not sure</row>
</radio>
<suspend/>

<goto cond="not autoship.r1" target="matters"/>

<radio label="sat" shuffle="rows">
  <title>How satisfied are you with each part of that service?</title>
  <row label="r1">Delivery speed</row>
  <row label="r2">Price</row>
  <row label="r3">Ease of changing an order</row>
  <col label="c5">Very satisfied</col>
  <col label="c4">Satisfied</col>
  <col label="c3">Neutral</col>
  <col label="c2">Dissatisfied</col>
  <col label="c1">Very dissatisfied</col>
</radio>
<suspend/>

<textarea label="whyprice" cond="sat.r2.c1 or sat.r2.c2" optional="1">
  <title>Why are you unhappy with the price?</title>
</textarea>
<suspend/>

<checkbox label="matters" exactly="3" shuffle="rows">
  <title>Which three things matter most when you choose a pet food?</title>
  <row label="r1">Price</row>
  <row label="r2">Ingredients</row>
  <row label="r3">My pet likes it</row>
  <row label="r4">Vet advice</row>
  <row label="r5">Brand</row>
  <row label="r6">Package size</row>
</checkbox>
<suspend/>

<number label="spend" amount="100" verify="range(0,100)" optional="0">
  <title>Out of every $100 you spend on your pets, how much goes on each of these?</title>
  <row label="r1">Food</row>
  <row label="r2">Treats</row>
  <row label="r3">Toys</row>
  <row label="r4">Health care</row>
</number>
<suspend/>

<radio label="insure" cond="age.ival ge 25">
  <title>Do you have pet insurance?</title>
  <row label="r1">Yes</row>
  <row label="r2">No</row>
</radio>
<suspend/>

<text label="zip" verify="zipcode" optional="0">
  <title>What is your ZIP code?</title>
</text>
<suspend/>

</survey>
