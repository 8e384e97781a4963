<?xml version="1.0" encoding="UTF-8"?>
<survey alt="kasse" compat="153" delphi="1" state="testing">
<number label="S1" optional="0" verify="range(0,120)">
  <title>Bitte geben Sie Ihr Alter an.</title>
</number>
<suspend/>
<term label="t1" cond="S1.ival lt 16 or S1.ival ge 80">a</term>
<radio label="S2">
  <title>Wie oft kaufen Sie Lebensmittel ein?</title>
  <row label="r1">Mehrmals pro Woche</row>
  <row label="r2">Einmal pro Woche</row>
  <row label="r3">Seltener</row>
  <row label="r4">Nie</row>
</radio>
<suspend/>
<term label="t2" cond="S2.r4">a</term>
<checkbox label="E1" atleast="1" shuffle="rows">
  <title>Wo haben Sie im letzten Monat eingekauft?</title>
  <row label="r1">Frischmarkt</row>
  <row label="r2">Kaufgut</row>
  <row label="r3">Biokorb</row>
  <row label="r4">Sparfuchs</row>
  <row label="r99" exclusive="1" randomize="0">In keinem dieser Märkte</row>
</checkbox>
<suspend/>
<goto label="g1" cond="E1.r99" target="D1"/>
<radio label="E2" rowCond="E1[row]">
  <title>Wie bewerten Sie diese Märkte?</title>
  <row label="r1">Frischmarkt</row>
  <row label="r2">Kaufgut</row>
  <row label="r3">Biokorb</row>
  <row label="r4">Sparfuchs</row>
  <col label="c1">Sehr gut</col>
  <col label="c2">Gut</col>
  <col label="c3">Mittel</col>
  <col label="c4">Schlecht</col>
</radio>
<suspend/>
<textarea label="E3" optional="1" cond="E2.r2.c4">
  <title>Was gefällt Ihnen an Kaufgut nicht?</title>
</textarea>
<suspend/>
<radio label="E4">
  <title>Nutzen Sie Selbstbedienungskassen?</title>
  <row label="r1">Ja, regelmäßig</row>
  <row label="r2">Ja, gelegentlich</row>
  <row label="r3">Nein</row>
</radio>
<suspend/>
<checkbox label="E5" atleast="1" atmost="2" cond="E4.r3">
  <title>Warum nicht?</title>
  <row label="r1">Zu kompliziert</row>
  <row label="r2">Mir fehlt der Kontakt</row>
  <row label="r3">Gibt es dort nicht</row>
  <row label="r97" open="1" openSize="20">Anderer Grund</row>
</checkbox>
<suspend/>
<radio label="E6" cond="not E4.r3 and S1.ival lt 50">
  <title>Würden Sie per Handy scannen?</title>
  <row label="r1">Ja</row>
  <row label="r2">Nein</row>
</radio>
<suspend/>
<radio label="E7" cond="not E1.r3">
  <title>Kaufen Sie Bio-Produkte?</title>
  <row label="r1">Ja</row>
  <row label="r2">Nein</row>
</radio>
<suspend/>
<number label="D1" optional="0" verify="range(0,15)">
  <title>Wie viele Kinder haben Sie?</title>
</number>
<suspend/>
<radio label="D2" cond="D1.ival gt 0">
  <title>Kaufen Sie Babynahrung?</title>
  <row label="r1">Ja</row>
  <row label="r2">Nein</row>
</radio>
<suspend/>
</survey>
