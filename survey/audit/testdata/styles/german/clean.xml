<survey alt="german" compat="153" delphi="1" state="testing">

<number label="f1" verify="range(14,99)" optional="0">
  <title>Wie alt sind Sie?</title>
</number>
<suspend/>

<term label="t1" cond="not f1.check('18-69')">Screened out</term>

<checkbox label="f2" shuffle="rows" atleast="1">
  <title>Welche Verkehrsmittel nutzen Sie mindestens einmal im Monat?</title>
  <row label="r1">Auto</row>
  <row label="r2">Fahrrad</row>
  <row label="r3">Bus oder Straßenbahn</row>
  <row label="r4">Zug</row>
  <row label="r97" open="1" randomize="0">Sonstiges, und zwar:</row>
  <row label="r99" exclusive="1" randomize="0">Nichts davon</row>
</checkbox>
<suspend/>

<term label="t2" cond="f2.r99">Screened out</term>

<radio label="f3" cond="f2.count gt 1" rowCond="f2[row]">
  <title>Welches davon nutzen Sie am häufigsten?</title>
  <row label="r1">Auto</row>
  <row label="r2">Fahrrad</row>
  <row label="r3">Bus oder Straßenbahn</row>
  <row label="r4">Zug</row>
</radio>
<suspend/>

<radio label="f4" cond="f2.r3 or f2.r4">
  <title>Besitzen Sie eine Monatskarte?</title>
  <row label="r1">Ja</row>
  <row label="r2">Nein</row>
</radio>
<suspend/>

<goto cond="f4.r2" target="f7"/>

<radio label="f5" cond="f4.r1" shuffle="rows" rowShuffle="rotate">
  <title>Wie zufrieden sind Sie mit den folgenden Punkten?</title>
  <row label="r1">Pünktlichkeit</row>
  <row label="r2">Sauberkeit</row>
  <row label="r3">Preis</row>
  <col label="c1">Sehr zufrieden</col>
  <col label="c2">Eher zufrieden</col>
  <col label="c3">Eher unzufrieden</col>
  <col label="c4">Sehr unzufrieden</col>
</radio>
<suspend/>

<textarea label="f6" cond="f5.r1.c3 or f5.r1.c4" optional="1">
  <title>Was stört Sie an der Pünktlichkeit?</title>
</textarea>
<suspend/>

<checkbox label="f7" atleast="1" atmost="2" shuffle="rows">
  <title>Was würde Sie dazu bringen, öfter Bus und Bahn zu fahren?</title>
  <row label="r1">Niedrigere Preise</row>
  <row label="r2">Dichterer Takt</row>
  <row label="r3">Mehr Sitzplätze</row>
  <row label="r4">Bessere Anschlüsse</row>
  <row label="r5">WLAN</row>
</checkbox>
<suspend/>

<number label="f8" cond="f2.r1" verify="range(0,3000)" optional="0">
  <title>Wie viele Kilometer fahren Sie pro Woche mit dem Auto?</title>
</number>
<suspend/>

<radio label="f9">
  <title>Wie groß ist Ihr Wohnort?</title>
  <row label="r1">Unter 5.000 Einwohner</row>
  <row label="r2">5.000 bis 99.999 Einwohner</row>
  <row label="r3">100.000 Einwohner und mehr</row>
  <row label="r99">Keine Angabe</row>
</radio>
<suspend/>

</survey>
