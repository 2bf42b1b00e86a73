<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/budget">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">forms.ui</file>
    <file preprocess="xml-stripblanks">group-card.ui</file>
    <file preprocess="xml-stripblanks">row.ui</file>
    <file preprocess="xml-stripblanks">view.ui</file>
  </gresource>
</gresources>
