/* What the files that write a view share. */
#pragma once

#include "plugins/model/manifest.h"

typedef struct
{
  const RtManifest *manifest;
  JsonObject *choices;
  const char *path;
  const char *files;
  const char *data;
  GHashTable *folders;   /* The variables that programs get, such as PLUGIN_ROOT. */
  GHashTable *variables; /* Those and the settings, for text. */
} RtView;

/* Whether the owner's choices leave it in. */
gboolean rt_view_has (const RtView *self, const RtExtra *extra);

gboolean rt_view_write_object (const RtView *self, const char *relative, JsonObject *object,
                               GError **error);

/* Its hooks and servers, each with the plan for its wrapper. */
gboolean rt_view_write_programs (const RtView *self, GError **error);
