#include "process/command.h"

static void
add_valist (RtCommand *self, const char *first, va_list more)
{
  for (const char *word = first; word != NULL; word = va_arg (more, const char *))
    g_ptr_array_add (self->argv, g_strdup (word));
}

RtCommand *
rt_command_newv (const char *cwd, const char *const *argv)
{
  RtCommand *self = g_new0 (RtCommand, 1);

  self->argv = g_ptr_array_new_null_terminated (8, g_free, TRUE);
  self->cwd = g_strdup (cwd);
  self->env = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  rt_command_setenv (self, RT_TOKEN_VARIABLE, "program");
  rt_command_addv (self, argv);
  return self;
}

RtCommand *
rt_command_new (const char *cwd, const char *program, ...)
{
  RtCommand *self = rt_command_newv (cwd, NULL);
  va_list more;

  va_start (more, program);
  add_valist (self, program, more);
  va_end (more);
  return self;
}

void
rt_command_free (RtCommand *self)
{
  g_ptr_array_unref (self->argv);
  g_free (self->cwd);
  g_hash_table_unref (self->env);
  g_clear_pointer (&self->input, g_bytes_unref);
  g_free (self);
}

void
rt_command_add (RtCommand *self, const char *first, ...)
{
  va_list more;

  va_start (more, first);
  add_valist (self, first, more);
  va_end (more);
}

void
rt_command_addv (RtCommand *self, const char *const *arguments)
{
  for (guint i = 0; arguments != NULL && arguments[i] != NULL; i++)
    g_ptr_array_add (self->argv, g_strdup (arguments[i]));
}

void
rt_command_setenv (RtCommand *self, const char *name, const char *value)
{
  g_hash_table_insert (self->env, g_strdup (name), g_strdup (value));
}

void
rt_command_wrap (RtCommand *self, const char *const *wrapper)
{
  for (int i = 0; wrapper[i] != NULL; i++)
    g_ptr_array_insert (self->argv, i, g_strdup (wrapper[i]));
}

char *
rt_command_quote (const char *const *argv)
{
  GString *line = g_string_new (NULL);

  for (guint i = 0; argv[i] != NULL; i++)
    {
      gsize plain = strspn (argv[i], G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=:,./@%");
      g_autofree char *quoted =
          plain > 0 && argv[i][plain] == '\0' ? g_strdup (argv[i]) : g_shell_quote (argv[i]);

      g_string_append_printf (line, "%s%s", i > 0 ? " " : "", quoted);
    }
  return g_string_free (line, FALSE);
}
