#include "claude/launch.h"

#include <glib/gi18n.h>

static void
edit_free (gpointer data)
{
  RtEdit *edit = data;

  g_free (edit->by);
  g_free (edit->name);
  g_free (edit->value);
  g_free (edit);
}

RtLaunch *
rt_launch_new (void)
{
  RtLaunch *self = g_new0 (RtLaunch, 1);

  self->edits = g_ptr_array_new_with_free_func (edit_free);
  self->notes = json_object_new ();
  return self;
}

void
rt_launch_free (RtLaunch *self)
{
  g_ptr_array_unref (self->edits);
  json_object_unref (self->notes);
  g_free (self);
}

void
rt_launch_add (RtLaunch *self, const char *by, RtEditKind kind, const char *name, const char *value)
{
  RtEdit edit = { g_strdup (by), kind, g_strdup (name), g_strdup (value) };

  g_ptr_array_add (self->edits, g_memdup2 (&edit, sizeof edit));
}

void
rt_launch_note (RtLaunch *self, const char *by, const char *text)
{
  json_object_set_string_member (self->notes, by, text);
}

void
rt_launch_skip (RtLaunch *self, const char *by, const char *why)
{
  g_autofree char *note = g_strdup_printf (_ ("%s skipped: %s"), by, why);

  rt_launch_note (self, by, note);
  for (guint i = self->edits->len; i-- > 0;)
    {
      const RtEdit *edit = self->edits->pdata[i];

      /* A file that was written already still has to go. */
      if (g_str_equal (edit->by, by) && edit->kind != RT_EDIT_TEMPORARY)
        g_ptr_array_remove_index (self->edits, i);
    }
}

GStrv
rt_launch_collect (const RtLaunch *self, RtEditKind kind)
{
  g_autoptr (GStrvBuilder) values = g_strv_builder_new ();

  for (guint i = 0; i < self->edits->len; i++)
    {
      const RtEdit *edit = self->edits->pdata[i];

      if (edit->kind == kind)
        g_strv_builder_add (values, edit->value);
    }
  return g_strv_builder_end (values);
}

const char *
rt_launch_find_argument (const RtLaunch *self, const char *option)
{
  const char *value = NULL;
  const char *previous = "";

  for (guint i = 0; i < self->edits->len; i++)
    {
      const RtEdit *edit = self->edits->pdata[i];

      if (edit->kind != RT_EDIT_ARGUMENT)
        continue;
      if (g_str_equal (previous, option))
        value = edit->value;
      else if (g_str_has_prefix (edit->value, option) && edit->value[strlen (option)] == '=')
        value = edit->value + strlen (option) + 1;
      previous = edit->value;
    }
  return value;
}

const RtEdit *
rt_launch_find_winner (const RtLaunch *self, const RtEdit *edit)
{
  for (guint i = self->edits->len; edit->kind == RT_EDIT_ENV && i-- > 0;)
    {
      const RtEdit *last = self->edits->pdata[i];

      if (last->kind == RT_EDIT_ENV && g_str_equal (last->name, edit->name))
        return g_str_equal (last->value, edit->value) || g_str_equal (last->by, edit->by) ? NULL
                                                                                          : last;
    }
  return NULL;
}

JsonObject *
rt_launch_list_changes (const RtLaunch *self)
{
  JsonObject *changes = json_object_new ();

  for (guint i = 0; i < self->edits->len; i++)
    {
      const RtEdit *edit = self->edits->pdata[i];

      if (edit->kind == RT_EDIT_TEMPORARY || *edit->by == '\0')
        continue;
      if (!json_object_has_member (changes, edit->by))
        json_object_set_array_member (changes, edit->by, json_array_new ());
      if (edit->kind == RT_EDIT_ARGUMENT)
        json_array_add_string_element (rt_json_array (changes, edit->by), edit->value);
    }
  return changes;
}
