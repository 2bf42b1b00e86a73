#include "plugins/formats/readers.h"

#include "base/error.h"
#include "base/store.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

static const RtReader *const readers[] = {
  &rt_ratchet_reader,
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
read_stamped (const char *folder, const char *stamp, GError **error)
{
  const RtReader *reader = rt_readers_find (folder);
  g_autoptr (RtManifest) manifest = rt_manifest_new ();

  if (reader == NULL)
    {
      rt_fail (error, RT_ERROR_INVALID,
               _ ("This is not a plugin: there is no ratchet-plugin.json at its top"));
      return NULL;
    }
  manifest->format = reader->format;
  manifest->stamp = g_strdup (stamp);
  return reader->read (folder, manifest, error) ? g_steal_pointer (&manifest) : NULL;
}

RtManifest *
rt_readers_read (const char *folder, GError **error)
{
  /* Taken first, so that an edit during the reading is noticed later. */
  g_autofree char *stamp = rt_tree_stamp (folder);

  return read_stamped (folder, stamp, error);
}

RtManifest *
rt_readers_read_entry (const char *folder, JsonObject *entry, GError **error)
{
  return rt_readers_read (folder, error);
}

gboolean
rt_readers_keep_entry (const char *copy, JsonObject *entry, const RtManifest *original,
                       GError **error)
{
  g_autofree char *path = g_build_filename (copy, ".ratchet-entry.json", NULL);

  return !original->is_foreign || entry == NULL || rt_store_save (path, 1, entry, error);
}

RtManifest *
rt_readers_read_installed (const char *folder)
{
  g_autofree char *name = g_path_get_basename (folder);
  g_autofree char *stamp = rt_tree_stamp (folder);
  g_autoptr (GError) error = NULL;
  g_autoptr (RtManifest) manifest = read_stamped (folder, stamp, &error);
  RtManifest *refused;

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
