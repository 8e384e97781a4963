<?xml version="1.0" encoding="UTF-8"?>
<survey alt="gim" compat="153" delphi="1" state="testing">
<number label="F1" optional="0" verify="range(10,99)">
  <title>¿Podría indicarme su edad?</title>
</number>
<suspend/>
<term label="fin1" cond="not F1.check('18-70')">edad</term>
<radio label="F2">
  <title>¿Con qué frecuencia hace ejercicio?</title>
  <row label="r1">A diario</row>
  <row label="r2">Varias veces por semana</row>
  <row label="r3">Una vez por semana</row>
  <row label="r4">Con menos frecuencia</row>
  <row label="r5">Nunca</row>
</radio>
<suspend/>
<term label="fin2" cond="F2.r5">nunca</term>
<checkbox label="P1" atleast="1" shuffle="rows">
  <title>¿Dónde suele hacer ejercicio?</title>
  <row label="r1">En casa</row>
  <row label="r2">Al aire libre</row>
  <row label="r3">En un gimnasio</row>
  <row label="r4">En un polideportivo municipal</row>
  <row label="r96" open="1" openSize="20" randomize="0">En otro lugar (¿cuál?)</row>
</checkbox>
<suspend/>
<goto label="salto1" cond="not P1.r3" target="P9"/>
<checkbox label="P2" atleast="1" shuffle="rows">
  <title>¿Cuáles de estas cadenas conoce, aunque sea de oídas?</title>
  <row label="r1">FitNova</row>
  <row label="r2">Altura Sport</row>
  <row label="r3">Gimnasio Central</row>
  <row label="r4">Pulso 24</row>
  <row label="r99" exclusive="1" randomize="0">Ninguna de ellas</row>
</checkbox>
<suspend/>
<radio label="P3" cond="not P2.r99" rowCond="row.label=='r96' or P2[row]">
  <title>¿Y de cuál es socio/a actualmente?</title>
  <row label="r1">FitNova</row>
  <row label="r2">Altura Sport</row>
  <row label="r3">Gimnasio Central</row>
  <row label="r4">Pulso 24</row>
  <row label="r96">De otro gimnasio</row>
</radio>
<suspend/>
<number label="P4" optional="0" verify="range(5,200)">
  <title>¿Cuánto paga al mes, en euros?</title>
</number>
<suspend/>
<radio label="P5" cond="P3.any and not P3.r96">
  <title>¿Cómo valora el precio de [pipe: P3]?</title>
  <row label="r1">Muy barato</row>
  <row label="r2">Barato</row>
  <row label="r3">Adecuado</row>
  <row label="r4">Caro</row>
  <row label="r5">Muy caro</row>
</radio>
<suspend/>
<radio label="P6" shuffle="rows">
  <title>Valore su satisfacción con los siguientes aspectos.</title>
  <row label="r1">Limpieza</row>
  <row label="r2">Horarios</row>
  <row label="r3">Monitores</row>
  <row label="r4">Máquinas</row>
  <col label="c1">Nada satisfecho</col>
  <col label="c2">Poco satisfecho</col>
  <col label="c3">Bastante satisfecho</col>
  <col label="c4">Muy satisfecho</col>
  <col label="c98">NS/NC</col>
</radio>
<suspend/>
<textarea label="P7" optional="1" cond="P6.r1.c1 or P6.r1.c2">
  <title>¿Qué mejoraría de la limpieza?</title>
</textarea>
<suspend/>
<radio label="P8" cond="P4.ival ge 50 or P5.r4 or P5.r5">
  <title>¿Ha pensado en darse de baja?</title>
  <row label="r1">Sí</row>
  <row label="r2">No</row>
</radio>
<suspend/>
<checkbox label="P9" atleast="1" atmost="2">
  <title>¿Cuáles son sus principales motivos para hacer ejercicio?</title>
  <row label="r1">Salud</row>
  <row label="r2">Perder peso</row>
  <row label="r3">Reducir el estrés</row>
  <row label="r4">Conocer gente</row>
  <row label="r5">Competir</row>
</checkbox>
<suspend/>
<number label="P10" amount="10" optional="0" verify="range(0,10)">
  <title>De cada 10 sesiones, ¿cuántas dedica a cada actividad?</title>
  <row label="r1">Fuerza</row>
  <row label="r2">Cardio</row>
  <row label="r3">Flexibilidad</row>
</number>
<suspend/>
<radio label="P11">
  <title>¿Usa algún reloj o pulsera de actividad?</title>
  <row label="r1">Sí</row>
  <row label="r2">No</row>
</radio>
<suspend/>
<goto label="salto2" cond="P11.r2" target="D1"/>
<text label="P12" optional="0">
  <title>¿De qué marca es?</title>
</text>
<suspend/>
<radio label="D1">
  <title>Sexo:</title>
  <row label="r1">Hombre</row>
  <row label="r2">Mujer</row>
  <row label="r3">Otro</row>
</radio>
<suspend/>
<select label="D2">
  <title>¿En qué zona reside?</title>
  <choice label="ch1">Norte</choice>
  <choice label="ch2">Centro</choice>
  <choice label="ch3">Levante</choice>
  <choice label="ch4">Sur</choice>
  <choice label="ch5">Islas</choice>
</select>
<suspend/>
<radio label="D3">
  <title>¿Cuál es su nivel de estudios?</title>
  <row label="r1">Primarios</row>
  <row label="r2">Secundarios</row>
  <row label="r3">Universitarios</row>
  <row label="r99">Prefiero no contestar</row>
</radio>
<suspend/>
</survey>
