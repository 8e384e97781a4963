<survey alt="sentences" compat="153" delphi="1" state="testing">

<radio label="visited">
  <title>When did you last visit one of our libraries?</title>
  <row label="r1" value="1">This month</row>
  <row label="r2" value="2">Earlier this year</row>
  <row label="r3" value="3">More than a year ago</row>
  <row label="r4" value="4">I have never visited</row>
</radio>
<suspend/>

<term label="t1" cond="visited.r4">Screened out</term>

<number label="age" verify="range(10,110)" optional="0">
  <title>What is your age?</title>
</number>
<suspend/>

<term label="t2" cond="age.ival lt 16">Screened out</term>

<checkbox label="lapsed" cond="visited.r3" shuffle="rows" atleast="1">
  <title>Why have you not been back?</title>
  <row label="r1" value="1">Opening hours</row>
  <row label="r2" value="2">I moved</row>
  <row label="r3" value="3">I read online</row>
  <row label="r4" value="97" open="1" randomize="0">Another reason</row>
</checkbox>
<suspend/>

<goto cond="lapsed.any" target="improve"/>

<checkbox label="did" atleast="1">
  <title>What did you do on your last visit?</title>
  <row label="r1" value="1">Borrowed books</row>
  <row label="r2" value="2">Used a computer</row>
  <row label="r3" value="3">Went to an event</row>
  <row label="r4" value="4">Studied or worked</row>
  <row label="r5" value="99" exclusive="1">None of the above</row>
</checkbox>
<suspend/>

<radio label="rating" cond="not did.r5">
  <title>How would you rate that visit?</title>
  <row label="r1" value="1">Excellent</row>
  <row label="r2" value="2">Good</row>
  <row label="r3" value="3">Fair</row>
  <row label="r4" value="4">Poor</row>
</radio>
<suspend/>

<textarea label="wrong" cond="rating.r3 or rating.r4" optional="1">
  <title>What went wrong?</title>
</textarea>
<suspend/>

<number label="books" cond="did.r1" verify="range(1,30)" optional="0">
  <title>How many books did you borrow?</title>
</number>
<suspend/>

<radio label="limit" cond="books.ival ge 10 and age.ival ge 18">
  <title>Is the borrowing limit high enough?</title>
  <row label="r1" value="1">Yes</row>
  <row label="r2" value="2">No</row>
</radio>
<suspend/>

<checkbox label="improve" atleast="2" atmost="3" shuffle="rows">
  <title>What should we improve first?</title>
  <row label="r1" value="1">Opening hours</row>
  <row label="r2" value="2">Range of books</row>
  <row label="r3" value="3">Computers</row>
  <row label="r4" value="4">Seating</row>
  <row label="r5" value="5">Events</row>
</checkbox>
<suspend/>

</survey>
