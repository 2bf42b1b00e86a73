#include "agents/task.h"

#include "base/error.h"
#include "base/text.h"
#include "claude/protocol.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 80

RtTask *
rt_task_new (const char *folder, const char *prompt)
{
  RtTask *self = g_new0 (RtTask, 1);

  self->folder = g_strdup (folder);
  self->prompt = g_strdup (prompt);
  return self;
}

RtTask *
rt_task_copy (const RtTask *self)
{
  RtTask *copy = rt_task_new (self->folder, self->prompt);

  copy->images = self->images != NULL ? g_ptr_array_ref (self->images) : NULL;
  copy->label = g_strdup (self->label);
  copy->model = g_strdup (self->model);
  copy->mode = g_strdup (self->mode);
  copy->plugin = g_strdup (self->plugin);
  copy->conversation = g_strdup (self->conversation);
  copy->cwd = g_strdup (self->cwd);
  copy->branch = g_strdup (self->branch);
  copy->values = self->values != NULL ? json_object_ref (self->values) : NULL;
  return copy;
}

void
rt_task_free (RtTask *self)
{
  g_free (self->folder);
  g_free (self->prompt);
  g_clear_pointer (&self->images, g_ptr_array_unref);
  g_free (self->label);
  g_free (self->model);
  g_free (self->mode);
  g_free (self->plugin);
  g_free (self->conversation);
  g_free (self->cwd);
  g_free (self->branch);
  g_clear_pointer (&self->values, json_object_unref);
  g_free (self);
}

RtMessage
rt_task_get_message (const RtTask *self)
{
  return (RtMessage){ self->prompt, self->images, self->plugin };
}

gboolean
rt_task_check (const RtTask *self, GError **error)
{
  RtMessage message = rt_task_get_message (self);

  if (rt_text_is_blank (self->folder))
    return rt_fail (error, RT_ERROR_USAGE, _ ("Choose a folder for the agent to work in"));
  return rt_message_check (&message, error)
         && (self->mode == NULL || rt_protocol_check_mode (self->mode, error));
}

char *
rt_task_dup_name (const RtTask *self)
{
  const char *start;
  g_autofree char *line = NULL;

  if (rt_text_is_blank (self->prompt))
    return g_strdup (_ ("Image"));
  start = self->prompt + strspn (self->prompt, " \t\r\n\f");
  line = g_strndup (start, strcspn (start, "\n"));
  return rt_text_summarize (line, MAX_NAME_CHARS);
}
