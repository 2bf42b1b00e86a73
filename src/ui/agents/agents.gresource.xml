<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/agents">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">attention.ui</file>
    <file preprocess="xml-stripblanks">callout.ui</file>
    <file preprocess="xml-stripblanks">card.ui</file>
    <file preprocess="xml-stripblanks">detail.ui</file>
    <file preprocess="xml-stripblanks">list.ui</file>
    <file preprocess="xml-stripblanks">new-task.ui</file>
    <file preprocess="xml-stripblanks">page.ui</file>
    <file preprocess="xml-stripblanks">prompt-card.ui</file>
    <file preprocess="xml-stripblanks">warnings.ui</file>
  </gresource>
</gresources>
