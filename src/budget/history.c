/* Size over time. */
#include "budget/survey.h"

typedef struct
{
  GHashTable *lines; /* By object id. Most files are the same in the next commit. */
  GPtrArray *unknown;
} Blobs;

static void
count_cb (guint number, const char *data, gsize length, gpointer user_data)
{
  Blobs *blobs = user_data;

  g_hash_table_insert (blobs->lines, g_strdup (blobs->unknown->pdata[number]),
                       GUINT_TO_POINTER (data != NULL ? rt_count_text (data, length).lines : 0));
}

static gboolean
add_up_commit (RtSurvey *self, const char *commit, GHashTable *lines, gint64 *totals,
               GError **error)
{
  g_autofree char *prefix = rt_budget_repo_dup_prefix (self->repo, self->root);
  g_autoptr (RtOutput) output =
      rt_budget_repo_run (self->repo,
                          rt_git_new (self->repo->top, "--literal-pathspecs", "ls-tree", "-r", "-z",
                                      commit, *prefix != '\0' ? prefix : NULL, NULL),
                          error);
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();
  g_autoptr (GPtrArray) ids = g_ptr_array_new ();
  g_autoptr (GArray) groups = g_array_new (FALSE, FALSE, sizeof (int));
  char *at = NULL;

  if (output == NULL)
    return FALSE;

  /* A line is "MODE blob ID\tPATH". */
  for (char *line; (line = rt_output_next_field (output, &at)) != NULL;)
    {
      char *id = line + strnlen (line, strlen ("100644 blob "));
      char *tab = strchr (id, '\t');
      gboolean is_stray;
      int group;

      if (tab == NULL || !g_str_has_prefix (tab + 1, prefix))
        continue;
      group = rt_budget_config_place (self->config, tab + 1 + strlen (prefix), &is_stray);

      if (!g_str_has_prefix (line, "100") || group < 0 || is_stray)
        continue;
      *tab = '\0';
      g_ptr_array_add (ids, id);
      g_array_append_val (groups, group);
      if (!g_hash_table_contains (lines, id))
        g_ptr_array_add (unknown, id);
    }
  if (!rt_budget_repo_read_blobs (self->repo, "", unknown, count_cb, &(Blobs){ lines, unknown },
                                  error))
    return FALSE;
  for (guint i = 0; i < ids->len; i++)
    totals[g_array_index (groups, int, i)] +=
        GPOINTER_TO_UINT (g_hash_table_lookup (lines, ids->pdata[i]));
  return TRUE;
}

/* `line` is "TIME COMMIT". */
static JsonObject *
measure_commit (RtSurvey *self, const char *line, GHashTable *lines, GError **error)
{
  const char *commit = strchr (line, ' ') != NULL ? strchr (line, ' ') + 1 : line;
  g_autofree gint64 *totals = g_new0 (gint64, self->config->groups->len);
  g_autofree char *prefix = rt_budget_repo_dup_prefix (self->repo, self->root);
  g_autofree char *name = g_strconcat (":", prefix, RT_BUDGET_CONFIG, NULL);
  g_autoptr (RtBudgetConfig) config = NULL;
  g_autoptr (GBytes) text = NULL;
  JsonObject *groups;

  if (!add_up_commit (self, commit, lines, totals, error)
      || !rt_budget_repo_read_blob (self->repo, commit, name, &text, error))
    return NULL;
  config = text != NULL ? rt_budget_config_parse (g_bytes_get_data (text, NULL), NULL) : NULL;
  groups = json_object_new ();
  for (guint i = 0; i < self->config->groups->len; i++)
    {
      const char *group = rt_budget_config_group_name (self->config, i);
      gint64 ceiling = config != NULL ? rt_budget_limits_get (&config->limits, group) : RT_NO_LIMIT;

      json_object_set_object_member (
          groups, group,
          rt_json_build ("lines", rt_json_of_int (totals[i]), "ceiling",
                         ceiling != RT_NO_LIMIT ? rt_json_of_int (ceiling) : NULL, NULL));
    }
  return rt_json_build ("commit", rt_json_of_string (commit), "time",
                        rt_json_of_int (g_ascii_strtoll (line, NULL, 10)), "groups",
                        rt_json_take_object (groups), NULL);
}

JsonNode *
rt_budget_history (const RtBudgetQuery *query, guint points, GError **error)
{
  g_autoptr (RtSurvey) self = rt_survey_open (query, RT_SURVEY_READ, error);
  g_autoptr (GHashTable) lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (JsonNode) history = rt_json_take_array (json_array_new ());
  g_autofree char *list = NULL;
  g_auto (GStrv) commits = NULL;
  guint64 count;

  if (self == NULL)
    return NULL;
  if (self->repo->commit == NULL)
    return g_steal_pointer (&history);
  list = rt_git_read (
      rt_git_new (self->repo->top, "rev-list", "--first-parent", "--timestamp", "HEAD", "--", NULL),
      query->cancellable, error);
  if (list == NULL)
    return NULL;
  commits = g_strsplit (list, "\n", -1);
  count = g_strv_length (commits);
  points = MIN (points, count);
  for (guint i = points; i-- > 0;)
    {
      JsonObject *point =
          measure_commit (self, commits[i * (count - 1) / MAX (points - 1, 1)], lines, error);

      if (point == NULL)
        return NULL;
      json_array_add_object_element (json_node_get_array (history), point);
    }
  return g_steal_pointer (&history);
}
