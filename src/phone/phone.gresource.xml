<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/app/ratchet/Ratchet/phone">
    <file>agent.css</file>
    <file>agent.js</file>
    <file>agents.js</file>
    <file>api.js</file>
    <file>app.webmanifest</file>
    <file>away.js</file>
    <file>base.css</file>
    <file>diff.js</file>
    <file>dom.js</file>
    <file>icon.png</file>
    <file>index.html</file>
    <file>main.js</file>
    <file>markdown.js</file>
    <file>more.js</file>
    <file>new-task.js</file>
    <file>pair.js</file>
    <file>plugin.js</file>
    <file>plugins.js</file>
    <file>prompts.js</file>
    <file>state.js</file>
    <file>transcript.js</file>
    <file>widgets.js</file>
    <file>worker.js</file>
  </gresource>
</gresources>
