<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/plugins">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">add.ui</file>
    <file preprocess="xml-stripblanks">browse/browse.ui</file>
    <file preprocess="xml-stripblanks">browse/catalogs.ui</file>
    <file preprocess="xml-stripblanks">browse/results.ui</file>
    <file preprocess="xml-stripblanks">browse/row.ui</file>
    <file preprocess="xml-stripblanks">connect.ui</file>
    <file preprocess="xml-stripblanks">page.ui</file>
    <file preprocess="xml-stripblanks">row.ui</file>
    <file preprocess="xml-stripblanks">sections/about.ui</file>
    <file preprocess="xml-stripblanks">sections/activity.ui</file>
    <file preprocess="xml-stripblanks">sections/now.ui</file>
    <file preprocess="xml-stripblanks">sections/order.ui</file>
    <file preprocess="xml-stripblanks">sections/overview.ui</file>
    <file preprocess="xml-stripblanks">sections/remove.ui</file>
    <file preprocess="xml-stripblanks">sections/settings.ui</file>
    <file preprocess="xml-stripblanks">sections/status.ui</file>
    <file preprocess="xml-stripblanks">sections/updates.ui</file>
    <file preprocess="xml-stripblanks">suggested.ui</file>
  </gresource>
</gresources>
