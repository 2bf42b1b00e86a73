<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/worktrees">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">comment-card.ui</file>
    <file preprocess="xml-stripblanks">drafts-bar.ui</file>
    <file preprocess="xml-stripblanks">file-list.ui</file>
    <file preprocess="xml-stripblanks">file-row.ui</file>
    <file preprocess="xml-stripblanks">file-view.ui</file>
    <file preprocess="xml-stripblanks">menus.ui</file>
    <file preprocess="xml-stripblanks">page.ui</file>
    <file preprocess="xml-stripblanks">project-group.ui</file>
    <file preprocess="xml-stripblanks">review-header.ui</file>
    <file preprocess="xml-stripblanks">review-view.ui</file>
    <file preprocess="xml-stripblanks">setup-view.ui</file>
    <file preprocess="xml-stripblanks">workplace.ui</file>
    <file preprocess="xml-stripblanks">worktree-row.ui</file>
  </gresource>
</gresources>
