/* What programs print. None runs: a part that begins with the line "PROGRAM WORD" is what the next
 * command of that program with that word prints, with | for a NUL and ` for a byte that is no
 * UTF-8. */
#include "fuzz.h"

#include "base/paths.h"
#include "engine/doctor.h"
#include "phone/tailscale.h"
#include "process/environment.h"

static guint32 spent; /* A bit for each part. */

typeof (rt_run) __wrap_rt_run;
typeof (rt_environment_find_program) __wrap_rt_environment_find_program;
typeof (g_bus_get_sync) __wrap_g_bus_get_sync;

static RtOutput *
new_output (const char *printed)
{
  RtOutput *output = g_new0 (RtOutput, 1);

  output->out = g_strdelimit (g_strdup (printed), "`", '\xff');
  output->out_length = strlen (output->out);
  output->err = g_strdup ("");
  g_strdelimit (output->out, "|", '\0');
  return output;
}

RtOutput *
__wrap_rt_run (const RtCommand *command, GCancellable *cancellable, GError **error)
{
  g_autofree char *program = g_path_get_basename (command->argv->pdata[0]);

  for (guint i = 0; fuzz_input->parts[i] != NULL; i++)
    for (guint j = 0; !(spent >> i & 1) && j < command->argv->len; j++)
      {
        g_autofree char *head = g_strconcat (program, " ", command->argv->pdata[j], "\n", NULL);

        if (g_str_has_prefix (fuzz_input->parts[i], head))
          {
            spent |= 1U << i;
            return new_output (fuzz_input->parts[i] + strlen (head));
          }
      }
  return new_output ("");
}

void
fuzz_rewind_programs (void)
{
  spent = 0;
}

char *
__wrap_rt_environment_find_program (const char *program)
{
  return g_build_filename ("/nonexistent", program, NULL);
}

GDBusConnection *
__wrap_g_bus_get_sync (GBusType type, GCancellable *cancellable, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, "There is no bus");
  return NULL;
}

/* An empty folder in PATH means the current one, which for an agent is a repo. */
static gboolean
has_empty_folder (const char *search)
{
  g_auto (GStrv) folders = g_strsplit (search, ":", -1);

  return g_strv_contains ((const char *const *) folders, "");
}

static void
fuzz_login (const FuzzInput *input)
{
  g_autoptr (RtOutput) output = new_output (input->bytes);
  g_auto (GStrv) merged =
      rt_environment_merge_login (g_strsplit ("PATH=/venv:/bin HOME=/ours", " ", -1), output);
  const char *search = g_environ_getenv (merged, "PATH");

  g_assert_cmpstr (g_environ_getenv (merged, "HOME"), ==, "/ours");
  g_assert_null (g_environ_getenv (merged, RT_TOKEN_VARIABLE));
  g_assert_nonnull (strstr (search, "/venv"));
  g_assert_false (has_empty_folder (search));
}

static void
fuzz_tailscale (const FuzzInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *url = rt_tailscale_find_url (7000, &error);
  g_autoptr (GUri) uri = NULL;
  g_autoptr (RtCommand) command = NULL;

  g_assert_true ((url == NULL) == (error != NULL));
  if (url == NULL)
    return;
  fuzz_assert_line (url);
  uri = g_uri_parse (url, G_URI_FLAGS_NONE, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (g_uri_get_host (uri), >, "");
  g_assert_cmpstr (g_uri_get_path (uri), ==, "");
  command = rt_tailscale_new_serve (url, 7000, &error);
  g_assert_no_error (error);
}

static void
fuzz_versions (const FuzzInput *input)
{
  g_autofree char *settings_path = rt_home_path ("settings.json", NULL);
  g_autoptr (RtSettings) settings = rt_settings_new (settings_path, NULL);
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (JsonArray) checks = NULL;

  rt_doctor_run_async (settings, RT_DOCTOR_ALL, NULL, fuzz_keep_result_cb, &result);
  checks = rt_doctor_run_finish (fuzz_await (&result), NULL);
  for (guint i = 0; i < rt_json_length (checks); i++)
    fuzz_assert_line (rt_json_string (rt_json_object_at (checks, i), "detail"));
}

const FuzzTarget program_targets[] = {
  { "login", fuzz_login },
  { "tailscale", fuzz_tailscale },
  { "versions", fuzz_versions },
  { NULL },
};
