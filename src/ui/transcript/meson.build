ui_sources += files(
  'attachments.c',
  'command-list.c',
  'composer.c',
  'entry-row.c',
  'incoming-text.c',
  'long-text.c',
  'tail-list.c',
  'thumbnail.c',
  'todo-list.c',
  'tool-details.c',
  'transcript-view.c',
)
ui_sources += gnome.compile_resources(
  'transcript-resources',
  'transcript.gresource.xml',
  c_name: 'rt_ui_transcript',
)
