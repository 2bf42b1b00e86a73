<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/settings">
    <file preprocess="xml-stripblanks">claude.ui</file>
    <file preprocess="xml-stripblanks">desktop.ui</file>
    <file preprocess="xml-stripblanks">notifications.ui</file>
    <file preprocess="xml-stripblanks">page.ui</file>
    <file preprocess="xml-stripblanks">phone-alerts.ui</file>
    <file preprocess="xml-stripblanks">phone.ui</file>
    <file preprocess="xml-stripblanks">project.ui</file>
    <file preprocess="xml-stripblanks">projects.ui</file>
  </gresource>
</gresources>
