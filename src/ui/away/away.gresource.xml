<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/away">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">bar.ui</file>
    <file preprocess="xml-stripblanks">dialog.ui</file>
  </gresource>
</gresources>
