#include "process/git.h"

#include "base/error.h"

#include <glib/gi18n.h>

RtCommand *
rt_git_new (const char *folder, const char *first, ...)
{
  static const char *const redirections[] = { "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE",
                                              "GIT_COMMON_DIR" };
  RtCommand *command =
      rt_command_new (folder, "git", "--no-optional-locks", "-c", "core.fsmonitor=false", NULL);
  va_list more;

  command->quick = TRUE;
  va_start (more, first);
  for (const char *word = first; word != NULL; word = va_arg (more, const char *))
    rt_command_add (command, word, NULL);
  va_end (more);
  for (guint i = 0; i < G_N_ELEMENTS (redirections); i++)
    rt_command_setenv (command, redirections[i], NULL);
  rt_command_setenv (command, "GIT_TERMINAL_PROMPT", "0");
  return command;
}

void
rt_git_configure (RtCommand *command, const char *setting)
{
  g_ptr_array_insert (command->argv, 1, g_strdup (setting));
  g_ptr_array_insert (command->argv, 1, g_strdup ("-c"));
}

RtOutput *
rt_git_run (RtCommand *command, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtCommand) taken = command;
  g_autoptr (RtOutput) output = rt_run (taken, cancellable, error);

  if (output == NULL || output->code == 0)
    return g_steal_pointer (&output);
  if (*output->err != '\0')
    rt_fail (error, RT_ERROR_FAILED, "%s", output->err);
  else if (output->out_length > 0 && g_utf8_validate (output->out, output->out_length, NULL))
    rt_fail (error, RT_ERROR_FAILED, "%s", g_strstrip (output->out));
  else
    rt_fail (error, RT_ERROR_FAILED, _ ("git failed with code %d"), output->code);
  return NULL;
}

char *
rt_git_read (RtCommand *command, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtOutput) output = rt_git_run (command, cancellable, error);

  if (output == NULL)
    return NULL;
  if (output->out_length > 0 && output->out[output->out_length - 1] == '\n')
    output->out[output->out_length - 1] = '\0';
  return g_steal_pointer (&output->out);
}

gboolean
rt_git_do (RtCommand *command, GCancellable *cancellable, GError **error)
{
  g_autoptr (RtOutput) output = rt_git_run (command, cancellable, error);

  return output != NULL;
}

GPtrArray *
rt_git_split (const RtOutput *output)
{
  GPtrArray *fields = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  for (char *at = NULL, *field; (field = rt_output_next_field (output, &at)) != NULL;)
    g_ptr_array_add (fields, g_strdup (field));
  return fields;
}

GPtrArray *
rt_git_list (RtCommand *command, GError **error)
{
  g_autoptr (RtOutput) output = rt_git_run (command, NULL, error);

  return output != NULL ? rt_git_split (output) : NULL;
}

RtCommand *
rt_git_feed (RtCommand *command, GPtrArray *fields)
{
  GString *input = g_string_new (NULL);

  for (guint i = 0; i < fields->len; i++)
    g_string_append_len (input, fields->pdata[i], strlen (fields->pdata[i]) + 1);
  command->input = g_string_free_to_bytes (input);
  return command;
}

gboolean
rt_git_fail_unexpected (const char *command, GError **error)
{
  return rt_fail (error, RT_ERROR_SETUP,
                  _ ("“git %s” printed something unexpected. Check which git is on your PATH."),
                  command);
}
