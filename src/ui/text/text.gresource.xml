<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/text">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">code-view.ui</file>
  </gresource>
</gresources>
