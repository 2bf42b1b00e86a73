/* The slash commands that fit what is being typed. The keyboard stays in the text. */
#pragma once

#include <adwaita.h>

#define RT_TYPE_COMMAND_LIST (rt_command_list_get_type ())
G_DECLARE_FINAL_TYPE (RtCommandList, rt_command_list, RT, COMMAND_LIST, AdwBin)

/* Signal: chosen (const char *text), with the slash and a space. */

/* With nothing that fits, it hides. */
void rt_command_list_update (RtCommandList *self, const char *project_id, const char *text);

/* Up, Down, Tab, Enter and Escape. Returns whether it used the key. */
gboolean rt_command_list_handle_key (RtCommandList *self, guint key);
