<survey alt="Every type">
<html label="intro">Welcome <b>in</b>. <img src="/pixel.png"/><script>fetch('/script')</script></html>
<radio label="one" title="Pick &lt;one&gt;" shuffle="rows">
  <comment>Only one</comment>
  <row label="r1">Red</row><row label="r2">Blue</row><row label="r9" open="1" randomize="0">Other</row>
</radio>
<checkbox label="many" atleast="1" title="Pick many">
  <row label="r1">Cats</row><row label="r2">Dogs</row><noanswer label="r99">No idea</noanswer>
</checkbox>
<suspend/>
<radio label="grid" title="Rate ${one.r9.open}">
  <row label="r1">Taste</row><row label="r2" open="1">Else</row><col label="c1">Good</col><col label="c2">Poor</col>
</radio>
<radio label="best" grouping="cols" unique="1" title="Best and worst">
  <row label="r1">Tea</row><row label="r2">Coffee</row><col label="c1">Best</col><col label="c2">Worst</col>
</radio>
<checkbox label="ticks" atleast="1" title="Which apply?">
  <row label="r1">Home</row><row label="r2">Work</row><col label="c1">Day</col><col label="c2">Night</col>
</checkbox>
<select label="region" title="Where?"><choice label="ch1">North</choice><choice label="ch2">South</choice></select>
<select label="rank" unique="1" minRanks="2" title="Rank">
  <row label="r1">Cup</row><row label="r2">Mug</row><row label="r3">Glass</row><choice label="ch1">1</choice><choice label="ch2">2</choice>
</select>
<suspend/>
<number label="split" amount="100" optional="0" title="Split">
  <row label="r1">Rent</row><row label="r2">Food</row><row label="r3" open="1">Other costs</row>
</number>
<float label="price" optional="0" title="Price"/>
<textarea label="why" optional="0" title="Why [pipe: region]?"/>
<suspend/>
<html label="summary">[pipe: one] / [pipe: many] / ${grid.r2.open} [pipe: grid] / [pipe: best] / ${ticks.count} / [pipe: rank] / [pipe: split] ${split.r3.open} / ${price.val} / ${why.val}</html>
</survey>
