<survey alt="french" compat="153" delphi="1" state="testing">

<number label="RS1" verify="range(15,99)" optional="0">
  <title>Quel âge avez-vous ?</title>
</number>
<suspend/>

<term label="t1" cond="RS1.ival lt 18">Screened out</term>

<radio label="RS2">
  <title>À quelle fréquence achetez-vous du pain ?</title>
  <row label="r1" value="1">Tous les jours</row>
  <row label="r2" value="2">Plusieurs fois par semaine</row>
  <row label="r3" value="3">Une fois par semaine</row>
  <row label="r4" value="4">Moins souvent</row>
  <row label="r5" value="5">Jamais</row>
</radio>
<suspend/>

<term label="t2" cond="RS2.val ge 3">Screened out</term>

<checkbox label="Q1" shuffle="rows" atleast="1">
  <title>Où achetez-vous votre pain ?</title>
  <row label="r1" value="1">Boulangerie artisanale</row>
  <row label="r2" value="2">Supermarché</row>
  <row label="r3" value="3">Marché</row>
  <row label="r4" value="4">Chaîne de boulangeries</row>
  <row label="r5" value="96" open="1" randomize="0">Autre, précisez</row>
</checkbox>
<suspend/>

<radio label="Q2" rowCond="Q1[row]">
  <title>Et le plus souvent ?</title>
  <row label="r1" value="1">Boulangerie artisanale</row>
  <row label="r2" value="2">Supermarché</row>
  <row label="r3" value="3">Marché</row>
  <row label="r4" value="4">Chaîne de boulangeries</row>
</radio>
<suspend/>

<checkbox label="Q3" cond="not Q1.r1" atleast="1" atmost="2">
  <title>Pourquoi n'allez-vous pas en boulangerie artisanale ?</title>
  <row label="r1" value="1">Trop cher</row>
  <row label="r2" value="2">Trop loin</row>
  <row label="r3" value="3">Horaires</row>
  <row label="r4" value="99" exclusive="1">Sans raison particulière</row>
</checkbox>
<suspend/>

<radio label="Q4">
  <title>Achetez-vous du pain bio ?</title>
  <row label="r1" value="1">Oui, souvent</row>
  <row label="r2" value="2">Oui, parfois</row>
  <row label="r3" value="3">Non</row>
</radio>
<suspend/>

<goto cond="Q4.r3" target="Q6"/>

<textarea label="Q5" optional="1">
  <title>Pour quelles raisons ?</title>
</textarea>
<suspend/>

<radio label="Q6" cond="(RS2.r1 or RS2.r2) and RS1.ival gt 59">
  <title>Seriez-vous intéressé(e) par une livraison à domicile ?</title>
  <row label="r1" value="1">Oui</row>
  <row label="r2" value="2">Non</row>
</radio>
<suspend/>

</survey>
