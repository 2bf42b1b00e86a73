#include "git/change.h"

#include "base/text.h"

G_DEFINE_FINAL_TYPE (RtChange, rt_change, G_TYPE_OBJECT)

char *
rt_change_dup_title (RtChange *self)
{
  g_autofree char *title = self->old_path != NULL
                               ? g_strconcat (self->old_path, " → ", self->path, NULL)
                               : g_strdup (self->path);

  return rt_text_reveal_line (title);
}

JsonObject *
rt_change_to_json (RtChange *self)
{
  static const char *const kinds[] = { [RT_CHANGE_ADDED] = "added",
                                       [RT_CHANGE_MODIFIED] = "modified",
                                       [RT_CHANGE_DELETED] = "deleted",
                                       [RT_CHANGE_RENAMED] = "renamed" };

  return rt_json_build (
      "path", rt_json_of_string (self->path), "oldPath", rt_json_of_string (self->old_path),
      "status", rt_json_of_string (kinds[self->kind]), "added", rt_json_of_int (self->added),
      "removed", rt_json_of_int (self->removed), "binary", rt_json_of_bool (self->binary), NULL);
}

static void
rt_change_finalize (GObject *object)
{
  RtChange *self = RT_CHANGE (object);

  g_free (self->path);
  g_free (self->old_path);
  g_free (self->old_id);
  G_OBJECT_CLASS (rt_change_parent_class)->finalize (object);
}

static void
rt_change_class_init (RtChangeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rt_change_finalize;
}

static void
rt_change_init (RtChange *self)
{
}
