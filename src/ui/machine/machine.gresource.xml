<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/machine">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">cost.ui</file>
    <file preprocess="xml-stripblanks">page.ui</file>
    <file preprocess="xml-stripblanks">row.ui</file>
    <file preprocess="xml-stripblanks">tile.ui</file>
  </gresource>
</gresources>
