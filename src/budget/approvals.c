#include "budget/approvals.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/store.h"
#include "base/text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

#define FORMAT 1
#define MAX_FLAGS 20

/* A file for each, so that the engine and the command line need not take turns. */
static char *
dup_path (const RtBudgetGrant *grant)
{
  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, grant->line, -1);
  g_autofree char *name = g_strconcat (sum, ".json", NULL);

  return rt_home_path ("budget-approvals", name, NULL);
}

gboolean
rt_budget_approve (const RtBudgetGrant *grant, GError **error)
{
  g_autofree char *path = dup_path (grant);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (JsonObject) record = rt_json_build ("grant", rt_json_of_string (grant->line), NULL);

  if (mkdir (folder, 0700) != 0 && errno == ENOENT)
    return TRUE;
  return rt_store_save (path, FORMAT, record, error);
}

gboolean
rt_budget_is_approved (const RtBudgetGrant *grant)
{
  g_autofree char *path = dup_path (grant);

  return !grant->is_copy && g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

/* Takes `flag`. */
static void
add_once (GPtrArray *flags, char *flag)
{
  if (g_ptr_array_find_with_equal_func (flags, flag, g_str_equal, NULL))
    g_free (flag);
  else
    g_ptr_array_add (flags, flag);
}

static void
flag_report (const RtBudgetReport *self, GPtrArray *flags)
{
  g_autoptr (GHashTable) forged = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->new_grants->len && flags->len < MAX_FLAGS; i++)
    {
      RtBudgetGrant *grant = self->new_grants->pdata[i];
      g_autofree char *text = rt_budget_grant_describe (grant);

      if (grant->is_accepted)
        continue;
      g_hash_table_add (forged, grant->target);
      add_once (flags, g_strdup_printf (_ ("A grant that you did not approve: %s"), text));
    }
  for (guint i = 0; i < self->violations->len && flags->len < MAX_FLAGS; i++)
    {
      RtBudgetViolation *violation = self->violations->pdata[i];

      if (rt_budget_violation_is_edit (violation)
          && !g_hash_table_contains (forged, violation->target))
        add_once (flags,
                  g_strdup_printf (_ ("The size budget was edited: %s"), violation->message));
    }
}

void
rt_budget_flag (const char *folder, const char *since, GPtrArray *flags)
{
  RtBudgetQuery query = { folder, .start = since, .uncached = TRUE,
                          .accept = rt_budget_is_approved };
  g_autoptr (GError) error = NULL;
  g_autoptr (RtBudgetReport) report = rt_budget_check (&query, 0, &error);
  g_autofree char *cause = error != NULL ? rt_text_reveal_line (error->message) : NULL;

  if (report != NULL)
    flag_report (report, flags);
  else if (!g_error_matches (error, RT_ERROR, RT_ERROR_NOT_FOUND))
    add_once (flags, g_strdup_printf (_ ("The size budget cannot be checked: %s"), cause));
}
