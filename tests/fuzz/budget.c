/* The size budget's files, globs and counting. */
#include "fuzz.h"

#include "base/files.h"
#include "budget/cache.h"
#include "budget/config.h"
#include "budget/count.h"
#include "budget/glob.h"
#include "budget/grants.h"
#include "budget/seams.h"

#include <fcntl.h>

static void
fuzz_config (const FuzzInput *input)
{
  g_autoptr (RtBudgetConfig) config = rt_budget_config_parse (input->bytes, NULL);
  g_autofree char *printed = config != NULL ? rt_budget_config_print (config) : NULL;
  g_autoptr (RtBudgetConfig) again = config != NULL ? rt_budget_config_parse (printed, NULL) : NULL;
  g_autofree char *reprinted = again != NULL ? rt_budget_config_print (again) : NULL;
  gboolean is_stray;

  g_assert_cmpstr (reprinted, ==, printed);
  if (config == NULL)
    return;
  rt_budget_config_check_ceilings (config, NULL);
  g_assert_cmpint (rt_budget_config_place (config, "src/é/a.py", &is_stray), <,
                   (int) config->groups->len);
}

/* The base, ours and theirs: as configs, and as logs. */
static void
fuzz_merge (const FuzzInput *input)
{
  const char *sides[] = { fuzz_part (input, 0), fuzz_part (input, 1), fuzz_part (input, 2) };
  g_autofree char *config = rt_budget_merge (RT_BUDGET_CONFIG, sides[0], sides[1], sides[2], NULL);
  g_autofree char *log = rt_budget_merge (RT_BUDGET_LOG, sides[0], sides[1], sides[2], NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) grants = rt_budget_log_parse (log, &error);

  if (config != NULL)
    {
      g_autoptr (RtBudgetConfig) merged = rt_budget_config_parse (config, &error);
    }
  g_assert_no_error (error);
  json_node_unref (rt_budget_grants_json (grants));
  for (guint i = 1; log != NULL && i < G_N_ELEMENTS (sides); i++)
    {
      g_autoptr (GPtrArray) side = rt_budget_log_parse (sides[i], NULL);

      g_assert_true (rt_budget_log_compare (grants, side));
    }
}

/* A glob, and on the next line a path. */
static void
fuzz_glob (const FuzzInput *input)
{
  gsize length = strcspn (input->bytes, "\n");
  g_autofree char *pattern = g_strndup (input->bytes, length);
  g_autofree char *wider = g_strconcat ("**", pattern, NULL);
  const char *path = input->bytes + length + (length < input->length);
  g_autoptr (RtGlob) glob = rt_glob_new (pattern);
  g_autoptr (RtGlob) wider_glob = rt_glob_new (wider);
  gboolean matches = rt_glob_matches (glob, path);

  if (strpbrk (pattern, "*?") == NULL)
    g_assert_cmpint (matches, ==, g_str_equal (pattern, path));
  g_assert_true (!matches || *pattern == '*' || rt_glob_matches (wider_glob, path));
}

static void
fuzz_count (const FuzzInput *input)
{
  static const char *const names[] = { "a.c", "a.java", "a.ts", "a.sh", "a.py" };
  g_autofree char *path = fuzz_write ("counted", input->bytes, (gssize) input->length);
  g_auto (RtFd) fd = open (path, O_RDONLY | O_CLOEXEC);
  g_autoptr (GPtrArray) seams = rt_budget_find_seams (names[input->length % G_N_ELEMENTS (names)],
                                                      input->bytes, input->length);
  g_autoptr (GBytes) cached = rt_cache_load (path);
  RtLineCount whole = rt_count_text (input->bytes, input->length);
  RtLineCount streamed;

  g_assert_true (rt_count_file (fd, input->length, FALSE, &streamed));
  g_assert_cmpmem (&streamed, sizeof streamed, &whole, sizeof whole);
  g_assert_null (cached);
  for (guint i = 0; i < seams->len; i++)
    g_assert_cmpuint (((RtBudgetSeam *) seams->pdata[i])->line - 1, <, input->length);
}

const FuzzTarget budget_targets[] = {
  { "budget-config", fuzz_config },
  { "budget-merge", fuzz_merge },
  { "budget-glob", fuzz_glob },
  { "budget-count", fuzz_count },
  { NULL },
};
