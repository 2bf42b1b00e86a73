/* Opens a folder in one of the owner's own programs. */
#pragma once

#include "settings/settings.h"

typedef enum
{
  RT_OPEN_TERMINAL,
  RT_OPEN_EDITOR,
  RT_OPEN_FILES,
} RtOpenWith;

/* The settings "open.terminal" and "open.editor" choose the program; without them, the first known
 * one that is installed. RT_ERROR_SETUP if there is none. */
gboolean rt_open_folder (RtSettings *settings, const char *folder, RtOpenWith with, GError **error);
