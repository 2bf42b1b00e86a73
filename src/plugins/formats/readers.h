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
extern const RtReader rt_agent_plugins_reader;
extern const RtReader rt_ghast_reader;
extern const RtReader rt_codex_reader;
extern const RtReader rt_claude_reader;

/* For a folder that no reader claims. */
extern const RtReader rt_bare_reader;

/* The first reader that claims the folder, or NULL. */
const RtReader *rt_readers_find (const char *folder);

RtManifest *rt_readers_read (const char *folder, GError **error);

/* For authors: the same in two steps, so that a plugin with nothing to run can still be shown. */
RtManifest *rt_readers_inspect (const char *folder, GError **error);
gboolean rt_readers_check_runnable (const RtManifest *manifest, GError **error);

/* rt_readers_read() with a catalog's entry, which may be NULL. It stands in for a missing manifest,
 * and for a missing version; with "strict": false it is the whole definition. */
RtManifest *rt_readers_read_entry (const char *folder, JsonObject *entry, GError **error);

/* Stores with a copy of the plugin `original` what later readings could not tell from its folder.
 */
gboolean rt_readers_keep_entry (const char *copy, JsonObject *entry, const RtManifest *original,
                                GError **error);

/* For an installed plugin, whose folder must bear its name. Never NULL: if the plugin is refused,
 * the manifest has no format, and the cause is its one problem. */
RtManifest *rt_readers_read_installed (const char *folder);
