/* Updates. A check keeps a newer version in .incoming/NAME, so Update installs exactly what the
 * owner was shown. */
#include "base/error.h"
#include "base/files.h"
#include "plugins/host/host.h"
#include "plugins/sources/source.h"

#include <glib/gi18n.h>
#include <stdio.h>

static JsonObject *
get_incoming (RtPlugin *self)
{
  return rt_json_object (rt_plugin_get_record (self), "incoming");
}

gboolean
rt_plugin_is_incoming (RtPlugin *self, const RtManifest *manifest)
{
  return g_str_equal (manifest->name, self->name)
         && rt_json_string_is (get_incoming (self), "stamp", manifest->stamp);
}

const char *
rt_plugin_get_update_version (RtPlugin *self)
{
  const char *label = rt_json_string (get_incoming (self), "label");

  if (self->update == NULL)
    return NULL;
  return label != NULL ? label : self->update->version;
}

gboolean
rt_plugin_update_waits (RtPlugin *self)
{
  return self->update != NULL
         && rt_json_string_is (rt_plugin_get_record (self), "update", "waiting");
}

GStrv
rt_plugin_dup_update_changes (RtPlugin *self)
{
  g_autoptr (GStrvBuilder) changes = g_strv_builder_new ();
  g_auto (GStrv) old = rt_plugin_dup_allow_lines (self);
  g_auto (GStrv) lines = self->update != NULL ? rt_plugin_dup_lines_of (self, self->update) : NULL;

  for (guint i = 0; lines != NULL && lines[i] != NULL; i++)
    if (!g_strv_contains ((const char *const *) old, lines[i]))
      g_strv_builder_add (changes, lines[i]);
  return g_strv_builder_end (changes);
}

gboolean
rt_plugin_stay (RtPlugin *self, GError **error)
{
  g_autofree char *path = rt_plugins_incoming_path (self->name);

  if (!rt_plugin_check_listed (self, error) || !rt_plugins_discard (self->host, path, error))
    return FALSE;
  g_clear_pointer (&self->update, rt_manifest_unref);
  rt_plugin_save_later (
      self, rt_json_build ("update", rt_json_null (), "incoming", rt_json_null (), NULL));
  rt_plugin_changed (self);
  return TRUE;
}

gboolean
rt_plugin_switch_to_update (RtPlugin *self, GError **error)
{
  g_autofree char *path = rt_plugins_incoming_path (self->name);
  JsonObject *origin = rt_json_object (get_incoming (self), "origin");

  self->host->moves++;
  if (!rt_file_swap (path, self->folder, error))
    return FALSE;
  if (origin != NULL)
    rt_plugin_save_later (self, rt_json_build ("origin", rt_json_of_object (origin), NULL));
  rt_plugin_renew (self, self->update);
  rt_plugin_log (self, _ ("Updated to %s"), rt_plugin_get_update_version (self));
  rt_plugins_watch (self->host, self->folder, &self->monitor);
  g_clear_pointer (&self->update, rt_manifest_unref);
  rt_plugin_commit (self);
  return rt_plugin_stay (self, error);
}

gboolean
rt_plugin_update (RtPlugin *self, GError **error)
{
  if (!rt_plugin_check_listed (self, error))
    return FALSE;
  if (self->update == NULL)
    return rt_fail (error, RT_ERROR_NOT_FOUND, _ ("%s is already at %s"), self->name,
                    self->manifest->version);

  /* One that is not allowed yet runs nothing, and goes on waiting in its new version. */
  if (rt_plugin_allows (self, self->update) || !rt_plugin_is_allowed (self))
    return rt_plugin_switch_to_update (self, error);
  if (!rt_plugin_save (self, rt_json_build ("update", rt_json_of_string ("waiting"), NULL), error))
    return FALSE;
  rt_plugin_changed (self);
  return TRUE;
}

/* Whether `fetched` is the plugin that `manifest` was read from, which came from `origin`. */
static gboolean
is_same (const RtFetched *fetched, const RtManifest *manifest, JsonObject *origin)
{
  const char *revision = rt_json_string (fetched->origin, "revision");

  return revision != NULL ? rt_json_string_is (origin, "revision", revision)
                          : g_str_equal (fetched->manifest->version, manifest->version);
}

/* Only ratchet's own versions have an order. */
static gboolean
is_newer (RtPlugin *self, const RtFetched *fetched)
{
  if (fetched->manifest->is_foreign || rt_json_string (fetched->origin, "revision") != NULL)
    return !is_same (fetched, self->manifest, rt_plugin_get_origin (self));
  return rt_version_is_higher (fetched->manifest->version, self->manifest->version);
}

/* Its version, with its revision where that alone tells it from the installed one. */
static char *
label_update (RtPlugin *self, const RtFetched *fetched)
{
  const char *version = fetched->manifest->version;
  const char *revision = rt_json_string (fetched->origin, "revision");

  if (revision != NULL && *version == '\0')
    return g_strndup (revision, RT_REVISION_SHOWN);
  if (revision != NULL && g_str_equal (version, self->manifest->version))
    return g_strdup_printf ("%s (%.*s)", version, RT_REVISION_SHOWN, revision);
  return g_strdup (version);
}

static JsonObject *
describe_incoming (RtPlugin *self, const RtFetched *fetched)
{
  g_autofree char *label = label_update (self, fetched);

  return rt_json_build ("origin", rt_json_take_object (rt_json_copy (fetched->origin)), "stamp",
                        rt_json_of_string (fetched->manifest->stamp), "label",
                        rt_json_of_string (label), NULL);
}

gboolean
rt_plugin_store_update (RtPlugin *self, const RtFetched *fetched, GError **error)
{
  g_autofree char *path = rt_plugins_incoming_path (self->name);

  if (!rt_plugin_stay (self, error)
      || !rt_plugin_save (self,
                          rt_json_build ("update", rt_json_of_string ("available"), "incoming",
                                         rt_json_take_object (describe_incoming (self, fetched)),
                                         NULL),
                          error))
    return FALSE;
  if (rename (fetched->folder, path) != 0)
    return rt_fail_errno (error, _ ("Cannot create %s"), path);
  self->update = rt_manifest_ref (fetched->manifest);
  rt_plugin_changed (self);
  return TRUE;
}

/* `fetched` is NULL if its source has nothing but the installed one. */
gboolean
rt_plugin_take_update (RtPlugin *self, const RtFetched *fetched, GError **error)
{
  RtManifest *found = fetched != NULL ? fetched->manifest : NULL;

  if (found != NULL && !g_str_equal (found->name, self->name))
    return rt_fail (error, RT_ERROR_REFUSED, _ ("Its link now holds another plugin, %s"),
                    found->name);
  if (found == NULL || !is_newer (self, fetched))
    return self->update == NULL || rt_plugin_stay (self, error);
  if (self->update != NULL
      && is_same (fetched, self->update, rt_json_object (get_incoming (self), "origin")))
    return TRUE;
  return rt_plugin_store_update (self, fetched, error);
}
