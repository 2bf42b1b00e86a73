<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">window.ui</file>
  </gresource>
  <!-- GTK looks here from the start. One more path would make it read the icon theme again. -->
  <gresource prefix="/org/gtk/libgtk/icons/scalable/actions">
    <file alias="rt-agents-symbolic.svg">icons/rt-agents-symbolic.svg</file>
    <file alias="rt-archive-symbolic.svg">icons/rt-archive-symbolic.svg</file>
    <file alias="rt-comment-symbolic.svg">icons/rt-comment-symbolic.svg</file>
    <file alias="rt-done-symbolic.svg">icons/rt-done-symbolic.svg</file>
    <file alias="rt-failed-symbolic.svg">icons/rt-failed-symbolic.svg</file>
    <file alias="rt-machine-symbolic.svg">icons/rt-machine-symbolic.svg</file>
    <file alias="rt-plugins-symbolic.svg">icons/rt-plugins-symbolic.svg</file>
    <file alias="rt-review-symbolic.svg">icons/rt-review-symbolic.svg</file>
    <file alias="rt-sidebar-symbolic.svg">icons/rt-sidebar-symbolic.svg</file>
    <file alias="rt-stopped-symbolic.svg">icons/rt-stopped-symbolic.svg</file>
    <file alias="rt-waiting-symbolic.svg">icons/rt-waiting-symbolic.svg</file>
    <file alias="rt-working-symbolic.svg">icons/rt-working-symbolic.svg</file>
    <file alias="rt-worktrees-symbolic.svg">icons/rt-worktrees-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/gtk/libgtk/icons/scalable/apps">
    <file alias="app.ratchet.Ratchet.svg">../../data/icons/app.ratchet.Ratchet.svg</file>
  </gresource>
  <!-- Made by scripts/render-icons. -->
  <gresource prefix="/org/gtk/libgtk/icons/16x16/actions">
    <file alias="rt-agents-symbolic.symbolic.png">icons/png/rt-agents-symbolic-16.png</file>
    <file alias="rt-archive-symbolic.symbolic.png">icons/png/rt-archive-symbolic-16.png</file>
    <file alias="rt-comment-symbolic.symbolic.png">icons/png/rt-comment-symbolic-16.png</file>
    <file alias="rt-done-symbolic.symbolic.png">icons/png/rt-done-symbolic-16.png</file>
    <file alias="rt-failed-symbolic.symbolic.png">icons/png/rt-failed-symbolic-16.png</file>
    <file alias="rt-machine-symbolic.symbolic.png">icons/png/rt-machine-symbolic-16.png</file>
    <file alias="rt-plugins-symbolic.symbolic.png">icons/png/rt-plugins-symbolic-16.png</file>
    <file alias="rt-review-symbolic.symbolic.png">icons/png/rt-review-symbolic-16.png</file>
    <file alias="rt-sidebar-symbolic.symbolic.png">icons/png/rt-sidebar-symbolic-16.png</file>
    <file alias="rt-stopped-symbolic.symbolic.png">icons/png/rt-stopped-symbolic-16.png</file>
    <file alias="rt-waiting-symbolic.symbolic.png">icons/png/rt-waiting-symbolic-16.png</file>
    <file alias="rt-working-symbolic.symbolic.png">icons/png/rt-working-symbolic-16.png</file>
    <file alias="rt-worktrees-symbolic.symbolic.png">icons/png/rt-worktrees-symbolic-16.png</file>
  </gresource>
  <gresource prefix="/org/gtk/libgtk/icons/128x128/actions">
    <file alias="rt-agents-symbolic.symbolic.png">icons/png/rt-agents-symbolic-128.png</file>
  </gresource>
  <gresource prefix="/org/gtk/libgtk/icons/48x48/apps">
    <file alias="app.ratchet.Ratchet.png">icons/png/app-48.png</file>
  </gresource>
  <gresource prefix="/org/gtk/libgtk/icons/128x128/apps">
    <file alias="app.ratchet.Ratchet.png">icons/png/app-128.png</file>
  </gresource>
</gresources>
