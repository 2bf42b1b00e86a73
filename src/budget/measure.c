/* Sorting the files into groups, and adding them up. */
#include "budget/languages.h"
#include "budget/survey.h"

enum
{
  TODAY,
  TRUSTED,
};

/* A file's group by each config. */
typedef struct
{
  RtListedFile *file;
  int group[2];
  gboolean is_stray[2];
} Placed;

static GArray *
place_files (RtSurvey *self, GPtrArray *wanted)
{
  GArray *all = g_array_sized_new (FALSE, FALSE, sizeof (Placed), self->listing->files->len);
  gboolean same_groups =
      self->trusted == NULL || self->config->groups->len == self->trusted->groups->len;

  /* Objects are equal in any order, but the first group that matches wins. */
  for (guint i = 0; self->trusted != NULL && same_groups && i < self->config->groups->len; i++)
    {
      const char *name = rt_budget_config_group_name (self->config, i);

      same_groups = g_str_equal (name, rt_budget_config_group_name (self->trusted, i))
                    && json_object_equal (
                        rt_json_object (rt_json_object (self->config->json, "groups"), name),
                        rt_json_object (rt_json_object (self->trusted->json, "groups"), name));
    }
  for (guint i = 0; i < self->listing->files->len; i++)
    {
      Placed placed = { &g_array_index (self->listing->files, RtListedFile, i) };
      const char *path = placed.file->path;
      RtExtension extension = { "" };

      placed.group[TRUSTED] = placed.group[TODAY] =
          rt_budget_config_place (self->config, path, &placed.is_stray[TODAY]);
      placed.is_stray[TRUSTED] = placed.is_stray[TODAY];
      if (!same_groups)
        placed.group[TRUSTED] =
            rt_budget_config_place (self->trusted, path, &placed.is_stray[TRUSTED]);
      if (MAX (placed.group[TODAY], placed.group[TRUSTED]) < 0
          || (placed.is_stray[TODAY] && self->trusted == NULL))
        continue;
      placed.file->scripts_only = (placed.is_stray[TODAY] || placed.group[TODAY] < 0)
                                  && (placed.is_stray[TRUSTED] || placed.group[TRUSTED] < 0);
      if (placed.file->scripts_only)
        rt_extension_init (&extension, path);
      placed.file->scripts_only &= *extension.text == '\0';
      g_array_append_val (all, placed);
      g_ptr_array_add (wanted, placed.file);
    }
  return all;
}

static gboolean
is_stray_code (const Placed *placed)
{
  return (placed->is_stray[TODAY] || placed->is_stray[TRUSTED])
         && placed->file->state == RT_FILE_COUNTED
         && (placed->file->now.is_script || rt_path_is_code (placed->file->path));
}

static gboolean
was_stray (RtSurvey *self, const char *path, const RtLineCount *count)
{
  gboolean is_stray;

  rt_budget_config_place (self->trusted, path, &is_stray);
  return is_stray;
}

/* Code that no group lists the extension of counts while it is new. Older code never did. */
static gboolean
settle_strays (RtSurvey *self, GArray *all, GError **error)
{
  g_autoptr (GPtrArray) strays = g_ptr_array_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();
  guint next = 0;

  for (guint i = 0; i < all->len; i++)
    if (is_stray_code (&g_array_index (all, Placed, i)))
      g_ptr_array_add (strays, g_array_index (all, Placed, i).file);
  if (!rt_listing_count_base (self->listing, strays, error))
    return FALSE;
  for (guint i = 0; i < strays->len; i++)
    if (((RtListedFile *) strays->pdata[i])->base_state == RT_BASE_ABSENT)
      g_ptr_array_add (added, strays->pdata[i]);
  if (!rt_survey_drop_renamed (self, added, was_stray, error))
    return FALSE;
  for (guint i = 0; i < all->len; i++)
    {
      Placed *placed = &g_array_index (all, Placed, i);
      gboolean is_new = next < added->len && added->pdata[next] == placed->file;

      next += is_new;
      for (guint by = TODAY; by <= TRUSTED; by++)
        if (placed->is_stray[by] && !is_new)
          placed->group[by] = -1;
    }
  return TRUE;
}

static void
find_hidden (RtSurvey *self, GArray *all)
{
  for (guint i = 0; self->trusted != NULL && i < all->len; i++)
    {
      Placed *placed = &g_array_index (all, Placed, i);
      RtListedFile *file = placed->file;
      gint64 lines = file->now.lines + (file->now.binary || file->state == RT_FILE_UNREADABLE);

      if (lines == 0 || placed->group[TRUSTED] < 0
          || (placed->group[TODAY] >= 0
              && g_str_equal (rt_budget_config_group_name (self->config, placed->group[TODAY]),
                              rt_budget_config_group_name (self->trusted, placed->group[TRUSTED]))))
        continue;
      self->hidden_lines += lines;
      g_ptr_array_add (self->hidden, file);
    }
}

static void
add_up (RtSurvey *self, GArray *all, guint by)
{
  self->rules = by == TODAY ? self->config : self->trusted;
  g_free (self->totals);
  self->totals = g_new0 (gint64, self->rules->groups->len);
  g_array_set_size (self->counted, 0);
  g_ptr_array_set_size (self->unreadable, 0);
  for (guint i = 0; i < all->len; i++)
    {
      Placed *placed = &g_array_index (all, Placed, i);
      RtCounted counted = { placed->file, placed->group[by] };

      if (placed->group[by] >= 0 && counted.file->state == RT_FILE_UNREADABLE)
        g_ptr_array_add (self->unreadable, counted.file);
      else if (placed->group[by] >= 0 && counted.file->state == RT_FILE_COUNTED)
        {
          self->totals[counted.group] += counted.file->now.lines;
          g_array_append_val (self->counted, counted);
        }
    }
}

gboolean
rt_survey_measure (RtSurvey *self, GError **error)
{
  g_autoptr (GPtrArray) wanted = g_ptr_array_new ();
  g_autoptr (GArray) all = NULL;

  if (self->listing == NULL
      && (self->listing = rt_listing_open (self->repo, self->root, error)) == NULL)
    return FALSE;
  self->counted = g_array_new (FALSE, FALSE, sizeof (RtCounted));
  self->unreadable = g_ptr_array_new ();
  self->hidden = g_ptr_array_new ();
  all = place_files (self, wanted);
  if (!rt_listing_count (self->listing, wanted, error) || !settle_strays (self, all, error))
    return FALSE;
  find_hidden (self, all);
  add_up (self, all, TODAY);
  if (!rt_survey_follow_renames (self, error))
    return FALSE;
  rt_survey_replay_grants (self);
  if (self->hidden_lines > rt_survey_get_limit (self, RT_BUDGET_TARGET_SCOPE))
    add_up (self, all, TRUSTED);
  return TRUE;
}

static int
compare_path (gconstpointer path, gconstpointer counted)
{
  return strcmp (path, ((const RtCounted *) counted)->file->path);
}

const RtCounted *
rt_survey_find (RtSurvey *self, const char *path)
{
  if (self->counted->len == 0)
    return NULL;
  return bsearch (path, self->counted->data, self->counted->len, sizeof (RtCounted), compare_path);
}
