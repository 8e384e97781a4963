<survey alt="Tea">
<!-- wave 1 -->
<radio label="Q1">
  <title>Which tea do you drink most often?</title>
  <row label="r1">Green</row>
  <row label="r2">Black</row>
</radio>
<suspend/>
<radio label="Q2">
  <title>Where do you usually get your tea?</title>
  <row label="r1">Supermarket</row>
  <row label="r2">Tea shop</row>
</radio>
<suspend/>
</survey>
