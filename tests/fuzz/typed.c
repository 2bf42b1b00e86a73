/* What the owner types for a plugin: its link, its settings and its secrets. */
#include "fuzz.h"

#include "base/text.h"
#include "plugins/host/secrets.h"
#include "plugins/model/setting.h"
#include "plugins/sources/git.h"

/* No git runs: see programs.c. What is let through is one line, and no option. */
static void
fuzz_link (const FuzzInput *input)
{
  const char *link = fuzz_part (input, 0);
  g_autofree char *head =
      rt_repo_download (link, fuzz_part (input, 1), NULL, fuzz_folder (), NULL, NULL);

  if (head != NULL)
    g_assert_true (*link != '-' && strpbrk (link, "\r\n") == NULL && *fuzz_part (input, 1) != '-');
}

/* A value that was taken can be stored, and typed again. */
static void
check_value (RtSettingType type, gboolean is_json, const char *text)
{
  RtPluginSetting *setting = rt_plugin_setting_new ("key", "Label", type);
  g_autofree char *value = NULL;

  setting->is_json = is_json;
  value = rt_plugin_setting_parse (setting, text, NULL);
  if (value != NULL)
    {
      g_autofree char *again = rt_plugin_setting_parse (setting, value, NULL);

      g_assert_cmpstr (again, ==, value);
      fuzz_assert_printable (rt_json_build ("key", rt_setting_value_to_json (type, value), NULL));
    }
  rt_plugin_setting_free (setting);
}

static void
fuzz_setting (const FuzzInput *input)
{
  check_value (RT_SETTING_STRING, FALSE, input->text);
  check_value (RT_SETTING_STRING, TRUE, input->text);
  check_value (RT_SETTING_NUMBER, FALSE, input->text);
  check_value (RT_SETTING_BOOLEAN, FALSE, input->text);
}

static void
fuzz_secret (const FuzzInput *input)
{
  const char *secret = fuzz_part (input, 0);
  g_autoptr (GString) text = g_string_new (fuzz_part (input, 1));
  gsize length = g_string_append (text, secret)->len;

  rt_secret_blank_out (text, secret);
  g_assert_cmpuint (text->len, <=, length * strlen ("••••"));
  if (g_str_is_ascii (secret) && !rt_text_is_blank (secret))
    g_assert_null (strstr (text->str, secret));
}

const FuzzTarget typed_targets[] = {
  { "git-link", fuzz_link }, { "setting", fuzz_setting }, { "secret", fuzz_secret }, { NULL }
};
