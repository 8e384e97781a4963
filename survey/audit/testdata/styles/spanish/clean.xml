<survey alt="spanish" compat="153" delphi="1" state="testing">

<number label="p1" verify="range(16,90)" optional="0">
  <title>¿Cuántos años tiene?</title>
</number>
<suspend/>

<term label="t1" cond="p1.ival le 17">Screened out</term>

<radio label="p2">
  <title>¿Está apuntado a un gimnasio?</title>
  <row label="r1" value="1">Sí</row>
  <row label="r2" value="2">No, pero lo estuve</row>
  <row label="r3" value="3">No, nunca</row>
</radio>
<suspend/>

<term label="t2" cond="p2.r3">Screened out</term>
<goto cond="p2.r2" target="p6"/>

<checkbox label="p3" shuffle="rows" atleast="1">
  <title>¿Qué actividades hace allí?</title>
  <row label="r1" value="1">Pesas</row>
  <row label="r2" value="2">Natación</row>
  <row label="r3" value="3">Clases dirigidas</row>
  <row label="r4" value="4">Pádel</row>
  <row label="r5" value="98" open="1" randomize="0">Otra</row>
</checkbox>
<suspend/>

<radio label="p4" rowCond="p3[row]">
  <title>¿Cuál es su favorita?</title>
  <row label="r1" value="1">Pesas</row>
  <row label="r2" value="2">Natación</row>
  <row label="r3" value="3">Clases dirigidas</row>
  <row label="r4" value="4">Pádel</row>
</radio>
<suspend/>

<number label="p5" cond="p4.any" verify="range(1,7)" optional="0">
  <title>¿Cuántos días a la semana practica ${p4.selected.text}?</title>
</number>
<suspend/>

<checkbox label="p6" cond="p2.r2" atleast="1" atmost="2">
  <title>¿Por qué lo dejó?</title>
  <row label="r1" value="1">Precio</row>
  <row label="r2" value="2">Falta de tiempo</row>
  <row label="r3" value="3">Mudanza</row>
  <row label="r4" value="99" exclusive="1">No sabe</row>
</checkbox>
<suspend/>

<textarea label="p7" optional="1">
  <title>¿Quiere añadir algo más?</title>
</textarea>
<suspend/>

</survey>
