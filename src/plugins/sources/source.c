#include "plugins/sources/source.h"

#include "base/error.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/text.h"
#include "plugins/codework/codework.h"
#include "plugins/formats/readers.h"
#include "plugins/model/tree.h"

#include <glib/gi18n.h>

/* The first that claims a text gets it. A folder claims whatever is left. */
static const RtSource *const sources[] = {
  &rt_suggested_source,       &rt_npm_source,  &rt_module_source, &rt_declared_source,
  &rt_declared_remote_source, &rt_pack_source, &rt_git_source,    &rt_catalog_source,
  &rt_folder_source,
};

const RtSource *
rt_sources_lookup (const char *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    if (g_strcmp0 (sources[i]->kind, kind) == 0)
      return sources[i];
  return NULL;
}

char *
rt_sources_make_absolute (const char *text, const char *cwd)
{
  if (g_path_is_absolute (text) || g_str_has_prefix (text, "~/"))
    return rt_path_expand (text);
  return cwd != NULL ? g_canonicalize_filename (text, cwd) : NULL;
}

gboolean
rt_sources_fetch (RtFetch *fetch, const char *kind, const char *text, const char *cwd,
                  GError **error)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  g_autofree char *path = rt_sources_make_absolute (typed, cwd);
  const RtSource *source = rt_sources_lookup (kind);

  if (*typed == '\0')
    return rt_fail (error, RT_ERROR_USAGE,
                    _ ("Say where the plugin is: a folder, a git link or a pack"));
  for (guint i = 0; kind == NULL && source == NULL && i < G_N_ELEMENTS (sources); i++)
    if (sources[i]->claims (typed, path))
      source = sources[i];
  if (source == NULL)
    return rt_fail (error, RT_ERROR_USAGE, _ ("Plugins do not come from “%s”"), kind);
  return source->fetch (fetch, typed, path, error);
}

static void
fetched_free (gpointer data)
{
  RtFetched *fetched = data;

  g_free (fetched->folder);
  rt_manifest_unref (fetched->manifest);
  json_object_unref (fetched->origin);
  g_free (fetched);
}

RtFetch *
rt_fetch_new (const char *work, GCancellable *cancellable)
{
  g_autofree char *id = rt_text_random_hex (8);
  RtFetch *self = g_new0 (RtFetch, 1);

  self->work = g_strconcat (work, id, NULL);
  self->cancellable = cancellable != NULL ? g_object_ref (cancellable) : NULL;
  self->fetched = g_ptr_array_new_with_free_func (fetched_free);
  self->errors = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  return self;
}

void
rt_fetch_free (RtFetch *self)
{
  g_free (self->work);
  g_clear_object (&self->cancellable);
  g_ptr_array_unref (self->fetched);
  g_ptr_array_unref (self->errors);
  g_free (self);
}

char *
rt_fetch_new_path (RtFetch *self, GError **error)
{
  return rt_file_make_folder (self->work, error)
             ? g_strdup_printf ("%s/%u", self->work, self->folders++)
             : NULL;
}

void
rt_fetch_report (RtFetch *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *line = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  line = rt_text_summarize (text, 200);
  if (self->progress != NULL)
    self->progress (line, self->user_data);
}

gboolean
rt_fetch_add (RtFetch *self, const char *folder, JsonObject *origin, GError **error)
{
  RtManifest *manifest = rt_readers_read (folder, error);
  RtFetched fetched;

  if (manifest == NULL)
    return FALSE;
  fetched = (RtFetched){ g_strdup (folder), manifest, json_object_ref (origin) };
  g_ptr_array_add (self->fetched, g_memdup2 (&fetched, sizeof fetched));
  return TRUE;
}

RtFetched *
rt_fetch_get_last (RtFetch *self)
{
  return self->fetched->len > 0 ? self->fetched->pdata[self->fetched->len - 1] : NULL;
}

static void
report_files (guint files, gpointer fetch)
{
  rt_fetch_report (fetch, ngettext ("Copied %u file", "Copied %u files", files), files);
}

/* A plugin that does not name itself is called after where it came from, not its download. */
static JsonObject *
choose_entry (RtFetch *self, JsonObject *origin)
{
  const char *location = rt_json_string (origin, "location");
  g_autofree char *name = g_path_get_basename (location != NULL ? location : "");

  if (self->entry != NULL)
    return json_object_ref (self->entry);
  if (g_str_has_suffix (name, ".git"))
    name[strlen (name) - strlen (".git")] = '\0';
  return rt_json_build ("name", rt_json_of_string (name), NULL);
}

static gboolean
deliver_copy (RtFetch *self, const char *folder, JsonObject *origin, GError **error)
{
  g_autoptr (JsonObject) entry = choose_entry (self, origin);
  RtTreeCopy copy = { .root = folder,
                      .share = rt_path_is_within (folder, self->work),
                      .cancellable = self->cancellable,
                      .progress = report_files,
                      .user_data = self };

  /* Read before it is copied too, so that a wrong folder is refused at once, whatever its size. */
  g_autoptr (RtManifest) original = rt_readers_read_entry (folder, entry, error);
  g_autofree char *target = original != NULL ? rt_fetch_new_path (self, error) : NULL;

  if (target == NULL)
    return FALSE;
  copy.strict = !original->is_foreign;
  return rt_tree_copy (&copy, folder, target, error)
         && rt_readers_keep_entry (target, entry, original, error)
         && rt_fetch_add (self, target, origin, error);
}

gboolean
rt_fetch_deliver (RtFetch *self, const char *folder, JsonObject *origin, GError **error)
{
  g_autoptr (JsonObject) taken = origin;

  return rt_snapshot_is_wanted (folder, taken) ? rt_snapshot_deliver (self, folder, taken, error)
                                               : deliver_copy (self, folder, taken, error);
}

JsonObject *
rt_origin_new (const RtSource *source, const char *location)
{
  return rt_json_build ("kind", rt_json_of_string (source->kind), "location",
                        rt_json_of_string (location), NULL);
}
