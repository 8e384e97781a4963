<?xml version="1.0" encoding="UTF-8"?>
<survey alt="velo" compat="153" delphi="1" state="testing">
<radio label="QS1">
  <title>Dans quelle tranche d’âge vous situez-vous ?</title>
  <row label="r1">Moins de 18 ans</row>
  <row label="r2">18-34 ans</row>
  <row label="r3">35-54 ans</row>
  <row label="r4">55 ans et plus</row>
</radio>
<suspend/>
<term label="t1" cond="QS1.r1">a</term>
<checkbox label="QS2" atleast="1" shuffle="rows">
  <title>Quels moyens de transport utilisez-vous chaque semaine ?</title>
  <row label="r1">Voiture</row>
  <row label="r2">Vélo</row>
  <row label="r3">Transports en commun</row>
  <row label="r4">Trottinette</row>
  <row label="r99" exclusive="1" randomize="0">Aucun de ceux-ci</row>
</checkbox>
<suspend/>
<term label="t2" cond="not QS2.r2">a</term>
<number label="Q1" optional="0" verify="range(1,500)">
  <title>Combien de kilomètres parcourez-vous à vélo par semaine ?</title>
</number>
<suspend/>
<radio label="Q2">
  <title>Votre vélo est-il électrique ?</title>
  <row label="r1">Oui</row>
  <row label="r2">Non</row>
</radio>
<suspend/>
<goto label="g2" cond="Q2.r2" target="Q7"/>
<checkbox label="Q3" atleast="1" shuffle="rows">
  <title>Quelles marques avez-vous envisagées ?</title>
  <row label="r1">Cyclea</row>
  <row label="r2">Roulix</row>
  <row label="r3">Vélonord</row>
  <row label="r4">Altis</row>
  <row label="r98" exclusive="1" randomize="0">Je ne sais plus</row>
</checkbox>
<suspend/>
<radio label="Q4" cond="Q3.count ge 2" rowCond="Q3[row]">
  <title>Laquelle avez-vous achetée ?</title>
  <row label="r1">Cyclea</row>
  <row label="r2">Roulix</row>
  <row label="r3">Vélonord</row>
  <row label="r4">Altis</row>
</radio>
<suspend/>
<radio label="Q5" cond="Q4.any">
  <title>Recommanderiez-vous [pipe: Q4] ?</title>
  <row label="r1">Oui, tout à fait</row>
  <row label="r2">Oui, plutôt</row>
  <row label="r3">Non, plutôt pas</row>
  <row label="r4">Non, pas du tout</row>
</radio>
<suspend/>
<textarea label="Q6" optional="1" cond="Q5.r3 or Q5.r4">
  <title>Pour quelles raisons ?</title>
</textarea>
<suspend/>
<radio label="Q7" shuffle="rows">
  <title>Êtes-vous d’accord avec les phrases suivantes ?</title>
  <row label="r1">Je me sens en sécurité à vélo</row>
  <row label="r2">Il y a assez de pistes cyclables</row>
  <row label="r3">Je crains le vol</row>
  <col label="c1">Tout à fait d’accord</col>
  <col label="c2">Plutôt d’accord</col>
  <col label="c3">Plutôt pas d’accord</col>
  <col label="c4">Pas du tout d’accord</col>
</radio>
<suspend/>
<radio label="Q8" cond="(Q7.r3.c1 or Q7.r3.c2) and Q1.ival ge 20">
  <title>Votre vélo est-il assuré ?</title>
  <row label="r1">Oui</row>
  <row label="r2">Non</row>
</radio>
<suspend/>
<checkbox label="Q9" atleast="1" atmost="2">
  <title>Quels aménagements souhaitez-vous en priorité ?</title>
  <row label="r1">Pistes protégées</row>
  <row label="r2">Stationnement sécurisé</row>
  <row label="r3">Éclairage</row>
  <row label="r4">Bornes de recharge</row>
  <row label="r96" open="1" openSize="20">Autre</row>
</checkbox>
<suspend/>
<radio label="Q10" cond="QS2.r1 and not QS1.r4">
  <title>Laisseriez-vous votre voiture au garage ?</title>
  <row label="r1">Oui</row>
  <row label="r2">Non</row>
</radio>
<suspend/>
</survey>
