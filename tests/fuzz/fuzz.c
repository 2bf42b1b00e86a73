#include "fuzz.h"

#include "base/files.h"
#include "base/text.h"

#include <glib/gstdio.h>
#include <locale.h>

#define SEPARATOR "\n====\n"
#define NAME_CHARS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-/"

const FuzzInput *fuzz_input;
static char *home;
static char *folder;

static void
remove_home (void)
{
  rt_file_remove_tree (home, NULL);
}

GPtrArray *
fuzz_start (void)
{
  const FuzzTarget *const lists[] = { budget_targets,  claude_targets,  engine_targets,
                                      git_targets,     hook_targets,    integrate_targets,
                                      keeper_targets,  network_targets, plugin_targets,
                                      program_targets, text_targets,    typed_targets };
  g_autofree char *made = g_dir_make_tmp ("ratchet-fuzz-XXXXXX", NULL);
  GPtrArray *targets = g_ptr_array_new ();

  home = realpath (made, NULL);
  folder = g_build_filename (home, "work", NULL);
  atexit (remove_home);
  g_setenv ("HOME", home, TRUE);
  g_setenv ("RATCHET_HOME", home, TRUE);
  g_unsetenv ("XDG_CONFIG_HOME");
  g_unsetenv ("CLAUDE_CONFIG_DIR");
  setlocale (LC_ALL, "C.UTF-8");
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const FuzzTarget *target = lists[i]; target->name != NULL; target++)
      g_ptr_array_add (targets, (gpointer) target);
  return targets;
}

const FuzzTarget *
fuzz_find (GPtrArray *targets, const char *name)
{
  for (guint i = 0; i < targets->len; i++)
    if (g_strcmp0 (((FuzzTarget *) targets->pdata[i])->name, name) == 0)
      return targets->pdata[i];
  g_error ("There is no fuzz target “%s”", name);
}

void
fuzz_run (const FuzzTarget *target, const void *data, gsize length)
{
  /* Exactly as long as it must be, so that the sanitizer sees a read past its end. */
  g_autofree char *bytes = memcpy (g_malloc0 (length + 1), data, length);
  g_autofree char *text = g_utf8_make_valid (bytes, (gssize) length);
  g_auto (GStrv) parts = g_strsplit (text, SEPARATOR, 32);
  FuzzInput input = { bytes, length, text, parts };

  fuzz_input = &input;
  fuzz_rewind_programs ();
  target->run (&input);
  fuzz_input = NULL;
}

void
fuzz_keep_result_cb (GObject *source, GAsyncResult *result, gpointer slot)
{
  g_set_object ((GAsyncResult **) slot, result);
}

GAsyncResult *
fuzz_await (GAsyncResult **slot)
{
  while (*slot == NULL)
    g_main_context_iteration (NULL, TRUE);
  return *slot;
}

const char *
fuzz_part (const FuzzInput *input, guint index)
{
  return index < g_strv_length (input->parts) ? input->parts[index] : "";
}

const char *
fuzz_folder (void)
{
  g_assert_true (rt_file_remove_tree (folder, NULL));
  g_assert_no_errno (g_mkdir (folder, 0700));
  return folder;
}

char *
fuzz_write (const char *name, const char *data, gssize length)
{
  char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_mkdir_with_parents (parent, 0700);
  g_unlink (path);
  g_file_set_contents_full (path, data, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  return path;
}

const char *
fuzz_unfold (const FuzzInput *input)
{
  fuzz_folder ();
  for (GStrv part = input->parts; *part != NULL; part++)
    {
      gsize length = strspn (*part, NAME_CHARS);
      g_autofree char *name = g_strndup (*part, length);

      /* Either could lead out of the folder. */
      if ((*part)[length] == '\n' && strstr (name, "..") == NULL && strstr (name, ".git") == NULL)
        g_free (fuzz_write (name, *part + length + 1, -1));
    }
  return folder;
}

void
fuzz_assert_line (const char *text)
{
  g_autofree char *revealed = rt_text_reveal_line (text);

  g_assert_cmpstr (revealed, ==, text != NULL ? text : "");
}

void
fuzz_assert_printable (JsonObject *object)
{
  g_autoptr (JsonObject) taken = object;
  g_autofree char *text = rt_json_print_object (taken, FALSE);
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) again = rt_json_parse_output (text, -1, &error);

  g_assert_no_error (error);
}
