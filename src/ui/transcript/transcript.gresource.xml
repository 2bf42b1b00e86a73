<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/transcript">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">composer.ui</file>
    <file preprocess="xml-stripblanks">todo-list.ui</file>
    <file preprocess="xml-stripblanks">transcript-view.ui</file>
  </gresource>
</gresources>
