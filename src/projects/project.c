#include "projects/project-private.h"

#include "base/error.h"
#include "claude/trust.h"
#include "process/command.h"

#include <glib/gi18n.h>

#define ID_LENGTH 12

struct _RtProject
{
  GObject parent_instance;
  JsonObject *stored;
  char *id;
  char *name;
};

G_DEFINE_FINAL_TYPE (RtProject, rt_project, G_TYPE_OBJECT)

char *
rt_project_id_for_path (const char *path)
{
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);

  return g_strndup (digest, ID_LENGTH);
}

RtProject *
rt_project_new (JsonObject *stored)
{
  RtProject *self = g_object_new (RT_TYPE_PROJECT, NULL);

  self->stored = json_object_ref (stored);
  self->id = rt_project_id_for_path (rt_project_get_path (self));
  self->name = g_path_get_basename (rt_project_get_path (self));
  return self;
}

JsonObject *
rt_project_get_stored (RtProject *self)
{
  return self->stored;
}

const char *
rt_project_get_id (RtProject *self)
{
  return self->id;
}

const char *
rt_project_get_path (RtProject *self)
{
  return rt_json_string (self->stored, "path");
}

const char *
rt_project_get_name (RtProject *self)
{
  return self->name;
}

JsonNode *
rt_project_get_value (RtProject *self, const char *key)
{
  return rt_json_member (self->stored, key);
}

GStrv
rt_project_dup_rules (RtProject *self)
{
  return rt_json_dup_strv (rt_json_array (self->stored, "rules"));
}

GPtrArray *
rt_project_find_untrusted (RtProject *self, GPtrArray *items)
{
  g_auto (GStrv) trusted =
      rt_json_dup_strv (self != NULL ? rt_json_array (self->stored, "trusted") : NULL);
  GPtrArray *untrusted = g_ptr_array_new ();

  for (guint i = 0; i < items->len; i++)
    if (!g_strv_contains ((const char *const *) trusted, ((RtTrustItem *) items->pdata[i])->key))
      g_ptr_array_add (untrusted, items->pdata[i]);
  return untrusted;
}

gboolean
rt_project_check_trust (RtProject *self, const char *folder, GPtrArray *items, GError **error)
{
  g_autoptr (GPtrArray) untrusted = rt_project_find_untrusted (self, items);
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autofree char *quoted = NULL;

  if (untrusted->len == 0)
    return TRUE;
  for (guint i = 0; i < untrusted->len; i++)
    {
      const RtTrustItem *item = untrusted->pdata[i];

      g_string_append_printf (lines, "  %s (%s)\n", item->text, item->file);
    }
  quoted = rt_command_quote ((const char *[]){ folder, NULL });
  return rt_fail (
      error, RT_ERROR_UNTRUSTED,
      _ ("This folder has Claude settings that you have not trusted yet.\n%sIf you trust them, run: ratchet repo trust %s"),
      lines->str, quoted);
}

JsonObject *
rt_project_to_json (RtProject *self)
{
  g_auto (GStrv) rules = rt_project_dup_rules (self);

  return rt_json_build ("id", rt_json_of_string (self->id), "name", rt_json_of_string (self->name),
                        "path", rt_json_of_string (rt_project_get_path (self)), "setup",
                        rt_json_of_string (rt_json_string (self->stored, "setup")), "rules",
                        rt_json_of_strv ((const char *const *) rules), NULL);
}

static void
rt_project_finalize (GObject *object)
{
  RtProject *self = RT_PROJECT (object);

  json_object_unref (self->stored);
  g_free (self->id);
  g_free (self->name);
  G_OBJECT_CLASS (rt_project_parent_class)->finalize (object);
}

static void
rt_project_class_init (RtProjectClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_project_finalize;
}

static void
rt_project_init (RtProject *self)
{
}
