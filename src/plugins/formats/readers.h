/* The table of readers, each of which turns a folder of one format into an RtManifest. Reading
 * blocks, runs nothing, and is safe on any thread. */
#pragma once

#include "plugins/model/manifest.h"

typedef struct
{
  const char *format;
  gboolean (*claims) (const char *folder);

  /* Fills in `manifest`. An error refuses the whole plugin; a lesser fault is one of its problems.
   */
  gboolean (*read) (const char *folder, RtManifest *manifest, GError **error);
} RtReader;

extern const RtReader rt_ratchet_reader;

/* The first reader that claims the folder, or NULL. */
const RtReader *rt_readers_find (const char *folder);

RtManifest *rt_readers_read (const char *folder, GError **error);

/* For an installed plugin, whose folder must bear its name. Never NULL: if the plugin is refused,
 * the manifest has no format, and the cause is its one problem. */
RtManifest *rt_readers_read_installed (const char *folder);
