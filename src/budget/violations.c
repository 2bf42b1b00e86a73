/* The rules. */
#include "base/text.h"
#include "budget/format.h"
#include "budget/languages.h"
#include "budget/seams.h"
#include "budget/survey.h"

#include <glib/gi18n.h>

void
rt_budget_violation_free (RtBudgetViolation *self)
{
  g_free (self->target);
  g_free (self->message);
  g_free (self->fix);
  g_clear_pointer (&self->seams, g_ptr_array_unref);
  g_free (self);
}

/* Takes `message` and `fix`. A `path` stands in for the target. */
static RtBudgetViolation *
add (RtBudgetReport *report, RtBudgetViolation facts, const char *path, char *message, char *fix)
{
  RtBudgetViolation *violation = g_memdup2 (&facts, sizeof facts);

  violation->target =
      path != NULL ? g_strconcat (RT_BUDGET_TARGET_FILE, path, NULL) : g_strdup (facts.target);
  violation->message = rt_text_reveal_line (message);
  violation->fix = rt_text_reveal_line (fix);
  g_free (message);
  g_free (fix);
  g_ptr_array_add (report->violations, violation);
  return violation;
}

static char *
restore_advice (RtBudgetReport *report, const char *name)
{
  if (report->against == NULL)
    return g_strdup_printf (_ ("mend %s."), name);
  return g_strdup_printf (_ ("put %s back as it is at %s."), name, report->against);
}

static void
check_files_of_budget (RtSurvey *self, RtBudgetReport *report)
{
  RtBudgetViolation log = { RT_BUDGET_BAD_LOG, "grants-log", self->log->len,
                            self->trusted_log->len };

  if (self->config_error != NULL)
    add (report, (RtBudgetViolation){ RT_BUDGET_BAD_CONFIG, "config" }, NULL,
         g_strdup (self->config_error->message), restore_advice (report, RT_BUDGET_CONFIG));
  if (self->log_error != NULL)
    add (report, log, NULL, g_strdup (self->log_error->message),
         restore_advice (report, RT_BUDGET_LOG));
  else if (self->trusted != NULL && !self->log_is_intact)
    add (report, log, NULL,
         g_strdup_printf (_ ("%s was rewritten: lines that %s has are changed or gone"),
                          RT_BUDGET_LOG, report->against),
         restore_advice (report, RT_BUDGET_LOG));
}

static void
check_raises (RtSurvey *self, RtBudgetReport *report)
{
  g_auto (GStrv) targets = rt_budget_limits_list (&self->config->limits);
  gint64 scope = self->trusted->limits.scope;

  for (guint i = 0; targets[i] != NULL; i++)
    {
      gint64 configured = rt_budget_limits_get (&self->config->limits, targets[i]);
      gint64 allowed = rt_budget_limits_get_start (&self->trusted->limits, targets[i]);
      g_autofree char *name = NULL;

      if (configured <= allowed)
        continue;
      name = rt_budget_target_describe (targets[i]);
      add (report,
           (RtBudgetViolation){ RT_BUDGET_UNPAID_RAISE, targets[i], configured, allowed,
                                .ask = configured - allowed },
           NULL,
           g_strdup_printf (
               _ ("the limit for %s is set to %s, but %s and the grants since allow %s"), name,
               RT_COMMAS (configured), report->against, RT_COMMAS (allowed)),
           g_strdup_printf (_ ("set it back to %s. Only a grant raises a limit."),
                            RT_COMMAS (allowed)));
    }
  if (self->hidden_lines > scope)
    add (report,
         (RtBudgetViolation){ RT_BUDGET_NARROWED_SCOPE, RT_BUDGET_TARGET_SCOPE, self->hidden_lines,
                              scope, .ask = self->hidden_lines - scope },
         NULL,
         g_strdup_printf (_ ("the edited groups take %s lines out of their group, as in %s"),
                          RT_COMMAS (self->hidden_lines),
                          ((RtListedFile *) self->hidden->pdata[0])->path),
         g_strdup_printf (_ ("put “groups” back as it is at %s. Until then those groups count."),
                          report->against));
}

static void
check_group (RtBudgetReport *report, RtBudgetGroup *group)
{
  gint64 over = group->lines - group->ceiling;

  if (over > 0)
    add (
        report,
        (RtBudgetViolation){ RT_BUDGET_GROUP_OVER, group->name, group->lines, group->ceiling,
                             .ask = over },
        NULL,
        g_strdup_printf (_ ("%s is %s lines, ceiling %s: %s over"), group->name,
                         RT_COMMAS (group->lines), RT_COMMAS (group->ceiling), RT_COMMAS (over)),
        g_strdup_printf (
            ngettext (
                "remove at least %s line of %s: cut what is unused, and call what exists instead of repeating it.",
                "remove at least %s lines of %s: cut what is unused, and call what exists instead of repeating it.",
                over),
            RT_COMMAS (over), group->name));
}

static void
refuse_size (RtSurvey *self, RtBudgetReport *report, RtListedFile *file, gboolean with_seams)
{
  gint64 lines = file->now.lines;
  gint64 cap = rt_survey_get_cap (self, file->path);
  g_autoptr (GBytes) text = with_seams ? rt_listing_read (self->listing, file) : NULL;
  RtBudgetViolation *violation = add (
      report, (RtBudgetViolation){ RT_BUDGET_FILE_OVER, NULL, lines, cap, .ask = lines - cap },
      file->path,
      g_strdup_printf (_ ("%s is %s lines, limit %s"), file->path, RT_COMMAS (lines),
                       RT_COMMAS (cap)),
      g_strdup_printf (
          _ ("split it at a seam: move definitions that belong together to a new file, and leave at most %s lines."),
          RT_COMMAS (cap)));

  violation->is_old = file->base.lines == lines && file->base_state > RT_BASE_ABSENT;
  if (text != NULL)
    violation->seams =
        rt_budget_find_seams (file->path, g_bytes_get_data (text, NULL), g_bytes_get_size (text));
}

static gboolean
check_sizes (RtSurvey *self, RtBudgetReport *report, gboolean with_seams, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint group = 0; group < report->groups->len; group++)
    {
      check_group (report, report->groups->pdata[group]);
      for (guint i = 0; i < self->counted->len; i++)
        {
          RtCounted *counted = &g_array_index (self->counted, RtCounted, i);

          if (counted->group == group
              && counted->file->now.lines > rt_survey_get_cap (self, counted->file->path))
            g_ptr_array_add (files, counted->file);
        }
    }
  if (!rt_listing_count_base (self->listing, files, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++)
    refuse_size (self, report, files->pdata[i], with_seams);
  return TRUE;
}

static gboolean
is_odd (RtSurvey *self, const char *path, const RtLineCount *count)
{
  return (count->binary || count->long_lines > 0) && (count->is_script || rt_path_is_code (path));
}

/* A human who grants a file room has looked at it. */
static gboolean
was_granted (RtSurvey *self, const char *path)
{
  for (guint i = 0; i < self->log->len; i++)
    {
      RtBudgetGrant *grant = self->log->pdata[i];

      if (grant->is_accepted && g_strcmp0 (rt_budget_target_path (grant->target), path) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
refuse_odd (RtBudgetReport *report, RtListedFile *file)
{
  if (file->now.binary && file->now.binary != file->base.binary)
    add (report, (RtBudgetViolation){ RT_BUDGET_BINARY_FILE, NULL, 1, 0, .ask = 1 }, file->path,
         g_strdup_printf (_ ("%s holds a NUL byte, so its lines cannot be counted"), file->path),
         g_strdup (_ ("save it as UTF-8 text, and write a NUL as an escape.")));
  else if (file->now.long_lines > file->base.long_lines)
    add (report,
         (RtBudgetViolation){ RT_BUDGET_LONG_LINE, NULL, file->now.long_lines,
                              file->base.long_lines, .ask = 1 },
         file->path,
         g_strdup_printf (_ ("%s has a new line of more than %s bytes"), file->path,
                          RT_COMMAS (RT_LONG_LINE)),
         g_strdup (_ ("break it up. Joining lines does not make code smaller.")));
}

/* Code can be written so that it counts as next to nothing. What is so already may stay. */
static gboolean
check_odd_files (RtSurvey *self, RtBudgetReport *report, GError **error)
{
  g_autoptr (GPtrArray) odd = g_ptr_array_new ();
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  for (guint i = 0; i < self->counted->len; i++)
    {
      RtListedFile *file = g_array_index (self->counted, RtCounted, i).file;

      if (is_odd (self, file->path, &file->now) && !was_granted (self, file->path))
        g_ptr_array_add (odd, file);
    }
  if (!rt_listing_count_base (self->listing, odd, error))
    return FALSE;
  for (guint i = 0; i < odd->len; i++)
    if (((RtListedFile *) odd->pdata[i])->base_state == RT_BASE_ABSENT)
      g_ptr_array_add (added, odd->pdata[i]);
    else
      refuse_odd (report, odd->pdata[i]);
  if (!rt_survey_drop_renamed (self, added, is_odd, error))
    return FALSE;
  for (guint i = 0; i < added->len; i++)
    refuse_odd (report, added->pdata[i]);
  return TRUE;
}

gboolean
rt_survey_find_violations (RtSurvey *self, RtBudgetReport *report, gboolean with_seams,
                           GError **error)
{
  check_files_of_budget (self, report);
  if (self->trusted != NULL)
    check_raises (self, report);
  if (!check_sizes (self, report, with_seams, error))
    return FALSE;
  for (guint i = 0; i < self->unreadable->len; i++)
    {
      RtListedFile *file = self->unreadable->pdata[i];
      RtBudgetViolation *violation =
          add (report, (RtBudgetViolation){ RT_BUDGET_UNREADABLE_FILE }, file->path,
               g_strdup_printf (_ ("Cannot read %s: %s"), file->path, g_strerror (file->cause)),
               g_strdup (_ ("make it readable, so that it can be counted.")));

      if (report->damage == NULL)
        report->damage = g_strdup (violation->message);
    }
  return self->trusted == NULL || check_odd_files (self, report, error);
}
