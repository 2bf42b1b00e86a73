/* Telling code from other files, by name. */
#pragma once

#include <glib.h>

/* A path's extension in lower case, with its dot, or "". */
typedef struct
{
  char text[256];
} RtExtension;

void rt_extension_init (RtExtension *self, const char *path);
gboolean rt_extension_is_code (const char *extension);
gboolean rt_path_is_code (const char *path);

/* Whether a folder of this name usually holds what tools made or fetched. */
gboolean rt_folder_is_generated (const char *name);
