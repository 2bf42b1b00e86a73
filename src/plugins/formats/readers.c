#include "plugins/formats/readers.h"

#include "base/error.h"
#include "base/store.h"
#include "base/text.h"
#include "plugins/codework/codework.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

/* {"entry", "problems"}, written by rt_readers_keep_entry(). */
#define KEPT_FILE ".ratchet-installed.json"
#define KEPT_FORMAT 1

#define MAX_ALLOW_LINES 2000

static const RtReader *const readers[] = {
  &rt_ratchet_reader, &rt_agent_plugins_reader, &rt_ghast_reader,
  &rt_codex_reader,   &rt_claude_reader,        &rt_codework_reader,
};

const RtReader *
rt_readers_find (const char *folder)
{
  for (guint i = 0; i < G_N_ELEMENTS (readers); i++)
    if (readers[i]->claims (folder))
      return readers[i];
  return NULL;
}

static RtManifest *
read_with (const RtReader *reader, const char *folder, JsonObject *entry, GError **error)
{
  g_autoptr (RtManifest) manifest = rt_manifest_new ();

  manifest->format = reader->format;
  manifest->entry = entry != NULL ? json_object_ref (entry) : NULL;
  if (!reader->read (folder, manifest, error))
    return NULL;
  if (manifest->consent->len <= MAX_ALLOW_LINES)
    return g_steal_pointer (&manifest);
  rt_fail (error, RT_ERROR_INVALID,
           _ ("This plugin does too much to review: Allow can list at most 2,000 things"));
  return NULL;
}

/* Such as "hook Stop, command review". */
static char *
list_lacking (const RtManifest *manifest, const RtManifest *other)
{
  const char *const kinds[] = { [RT_EXTRA_SKILL] = _ ("skill"),
                                [RT_EXTRA_COMMAND] = _ ("command"),
                                [RT_EXTRA_AGENT] = _ ("subagent"),
                                [RT_EXTRA_HOOK] = _ ("hook"),
                                [RT_EXTRA_SERVER] = _ ("server") };
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GString *list = g_string_new (NULL);
  guint own = manifest->extras->len;

  for (guint i = 0; i < own + other->extras->len; i++)
    {
      const RtExtra *extra = i < own ? manifest->extras->pdata[i] : other->extras->pdata[i - own];
      char *part = g_strconcat (kinds[extra->kind], " ", extra->name, NULL);

      if (g_hash_table_add (seen, part) && i >= own)
        rt_text_append_item (list, ", ", part);
    }
  return g_string_free (list, FALSE);
}

static void
report_other_manifests (const char *folder, const RtReader *first, RtManifest *manifest)
{
  for (guint i = 0; i < G_N_ELEMENTS (readers); i++)
    {
      g_autoptr (RtManifest) other = readers[i] != first && readers[i]->claims (folder)
                                         ? read_with (readers[i], folder, NULL, NULL)
                                         : NULL;
      g_autofree char *lacking = other != NULL ? list_lacking (manifest, other) : NULL;

      if (lacking != NULL && *lacking != '\0')
        rt_manifest_add_problem (manifest,
                                 _ ("Only its %s manifest is read. Its %s manifest also has: %s"),
                                 first->format, other->format, lacking);
    }
}

/* Without an `entry`, the one that was kept with the plugin counts. */
static RtManifest *
read_folder (const char *folder, JsonObject *entry, const char *stamp, GError **error)
{
  const RtReader *found = rt_readers_find (folder);
  const RtReader *reader = found != NULL ? found : &rt_bare_reader;
  g_autoptr (JsonObject) kept =
      entry == NULL ? rt_tree_read_object (folder, KEPT_FILE, NULL) : NULL;
  g_auto (GStrv) problems = rt_json_dup_strv (rt_json_array (kept, "problems"));
  RtManifest *manifest =
      read_with (reader, folder, entry != NULL ? entry : rt_json_object (kept, "entry"), error);

  if (manifest == NULL)
    return NULL;
  manifest->stamp = g_strdup (stamp);
  for (guint i = 0; manifest->is_foreign && problems[i] != NULL; i++)
    rt_manifest_add_problem (manifest, "%s", problems[i]);
  if (manifest->is_foreign && found != NULL)
    report_other_manifests (folder, reader, manifest);
  return manifest;
}

gboolean
rt_readers_check_runnable (const RtManifest *manifest, GError **error)
{
  g_autofree char *problems = NULL;

  if (!manifest->is_foreign || manifest->extras->len > 0)
    return TRUE;
  problems = g_strjoinv ("; ", (GStrv) manifest->problems->pdata);
  return rt_fail (
      error, RT_ERROR_INVALID, "%s%s%s",
      manifest->format == rt_bare_reader.format
          ? _ (
              "This is not a plugin: there is no ratchet-plugin.json or other manifest at its top, and no skill, command, MCP server or hook")
          : _ ("This plugin has nothing to run: no skill, command, MCP server or hook"),
      *problems != '\0' ? ". " : "", problems);
}

static RtManifest *
read_runnable (const char *folder, JsonObject *entry, const char *stamp, GError **error)
{
  g_autoptr (RtManifest) manifest = read_folder (folder, entry, stamp, error);

  return manifest != NULL && rt_readers_check_runnable (manifest, error)
             ? g_steal_pointer (&manifest)
             : NULL;
}

RtManifest *
rt_readers_read_entry (const char *folder, JsonObject *entry, GError **error)
{
  /* Taken first, so that an edit during the reading is noticed later. */
  g_autofree char *stamp = rt_tree_stamp (folder);

  return read_runnable (folder, entry, stamp, error);
}

RtManifest *
rt_readers_read (const char *folder, GError **error)
{
  return rt_readers_read_entry (folder, NULL, error);
}

RtManifest *
rt_readers_inspect (const char *folder, GError **error)
{
  return read_folder (folder, NULL, NULL, error);
}

gboolean
rt_readers_keep_entry (const char *copy, JsonObject *entry, const RtManifest *original,
                       GError **error)
{
  g_autofree char *path = g_build_filename (copy, KEPT_FILE, NULL);
  g_autoptr (JsonObject) named = NULL;
  g_autoptr (JsonObject) kept = NULL;
  g_autoptr (RtManifest) copied = NULL;
  g_autoptr (GHashTable) remaining = g_hash_table_new (g_str_hash, g_str_equal);
  JsonArray *lost;

  if (!original->is_foreign)
    return TRUE;
  named = rt_json_copy (entry);
  json_object_set_string_member (named, "name", original->name);

  /* The links that led outside were not copied, and the copy no longer shows what they cost. */
  copied = original->problems->len > 0 ? read_folder (copy, named, NULL, NULL) : NULL;
  for (guint i = 0; copied != NULL && i < copied->problems->len; i++)
    g_hash_table_add (remaining, copied->problems->pdata[i]);
  lost = json_array_new ();
  for (guint i = 0; i < original->problems->len; i++)
    if (!g_hash_table_contains (remaining, original->problems->pdata[i]))
      json_array_add_string_element (lost, original->problems->pdata[i]);
  kept = rt_json_build ("entry", rt_json_of_object (named), "problems", rt_json_take_array (lost),
                        NULL);
  return rt_store_save (path, KEPT_FORMAT, kept, error);
}

RtManifest *
rt_readers_read_installed (const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *stamp = rt_tree_stamp (folder);
  g_autoptr (GError) error = NULL;
  g_autoptr (RtManifest) manifest = read_runnable (folder, NULL, stamp, &error);
  RtManifest *refused;

  /* Copied in by hand, it goes by its folder here, and by its own name for agents. */
  if (manifest != NULL && manifest->is_foreign && strchr (name, '@') == NULL)
    rt_text_set (&manifest->name, name);
  if (manifest != NULL && g_str_equal (manifest->name, name))
    return g_steal_pointer (&manifest);
  refused = rt_manifest_new ();
  if (manifest != NULL)
    rt_manifest_add_problem (refused, _ ("name: is “%s”, but must match its folder, “%s”"),
                             manifest->name, name);
  else
    rt_manifest_add_problem (refused, "%s", error->message);
  refused->name = g_steal_pointer (&name);
  refused->version = g_strdup ("");
  refused->stamp = g_steal_pointer (&stamp);
  return refused;
}
