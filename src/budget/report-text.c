/* Reports in words. Agents and scripts read them, so they are not translated. */
#include "base/text.h"
#include "budget/budget.h"
#include "budget/format.h"
#include "process/command.h"

#include <glib/gi18n.h>

#define FILES_SHOWN 5

static void G_GNUC_PRINTF (2, 3) append (GString *out, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *shown = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  shown = rt_text_reveal_line (text);
  g_string_append (out, shown);
}

static void
append_totals (GString *out, GPtrArray *groups, gboolean with_room)
{
  for (guint i = 0; i < groups->len; i++)
    {
      RtBudgetGroup *group = groups->pdata[i];

      append (out, "%s%s %s/%s", i > 0 ? ", " : "", group->name, RT_COMMAS (group->lines),
              RT_COMMAS (group->ceiling));
      if (with_room)
        append (out, " (%s left)", RT_COMMAS (group->ceiling - group->lines));
    }
}

static void
append_notes (GString *out, const RtBudgetReport *self)
{
  for (guint i = 0; i < self->new_grants->len; i++)
    {
      RtBudgetGrant *grant = self->new_grants->pdata[i];
      g_autofree char *text = rt_budget_grant_describe (grant);

      g_string_append_printf (
          out, grant->is_accepted ? "new grant: %s\n" : "new grant, not accepted: %s\n", text);
    }
  for (guint i = 0; i < self->warnings->len; i++)
    g_string_append_printf (out, "warning: %s\n", (char *) self->warnings->pdata[i]);
}

static void
append_growth (GString *out, const RtBudgetReport *self, const char *name)
{
  for (guint i = 0; i < self->groups->len; i++)
    {
      RtBudgetGroup *group = self->groups->pdata[i];

      if (!g_str_equal (group->name, name) || group->grew->len == 0)
        continue;
      append (out, "   grew vs %s: ", self->against);
      for (guint j = 0; j < MIN (group->grew->len, FILES_SHOWN); j++)
        {
          RtBudgetFile *file = group->grew->pdata[j];

          append (out, "%s%s +%" G_GINT64_FORMAT, j > 0 ? ", " : "", file->path, file->lines);
        }
      if (group->grew->len > FILES_SHOWN)
        append (out, ", and %u more", group->grew->len - FILES_SHOWN);
      g_string_append_c (out, '\n');
    }
}

static void
append_seams (GString *out, GPtrArray *seams)
{
  for (guint i = 0; seams != NULL && i < seams->len; i++)
    {
      RtBudgetSeam *seam = seams->pdata[i];

      g_string_append (out, i == 0 ? "   seams near the middle: " : ", ");
      append (out, "line %u `%s`", seam->line, seam->label);
      g_string_append (out, i + 1 == seams->len ? "\n" : "");
    }
}

/* What cannot be shown as it is cannot be copied either, so it is spelt in bytes. */
static void
append_argument (GString *out, const char *option, const char *word)
{
  g_autofree char *shown = rt_text_reveal_line (word);
  g_autofree char *quoted = rt_command_quote ((const char *[]){ word, NULL });

  g_string_append_printf (out, "%s%c", option, *word == '-' ? '=' : ' ');
  if (g_str_equal (shown, word))
    {
      g_string_append (out, quoted);
      return;
    }
  g_string_append (out, "$'");
  for (const char *at = word; *at != '\0'; at++)
    g_string_append_printf (out, g_ascii_isalnum (*at) || strchr ("./_-", *at) ? "%c" : "\\x%02x",
                            (guchar) *at);
  g_string_append_c (out, '\'');
}

static void
append_command (GString *out, const RtBudgetViolation *violation, gboolean can_ask)
{
  const char *target = violation->target;
  g_autoptr (GString) which = g_string_new (NULL);

  if (rt_budget_target_path (target) != NULL)
    append_argument (which, "--file", rt_budget_target_path (target));
  else if (g_str_equal (target, RT_BUDGET_TARGET_FILE_LINES))
    g_string_append (which, "--max-file-lines");
  else if (g_str_equal (target, RT_BUDGET_TARGET_SLACK)
           || g_str_equal (target, RT_BUDGET_TARGET_SCOPE))
    g_string_append_printf (which, "--%s", strchr (target, ':') + 1);
  else
    append_argument (which, "--group", target);
  g_string_append_printf (out, "  ratchet %s +%" G_GINT64_FORMAT " %s --reason \"<why>\"%s\n",
                          can_ask ? "budget ask" : "grant", violation->ask, which->str,
                          can_ask ? "" : " --by <name>");
}

static void
append_advice (GString *out, const RtBudgetReport *self, gboolean can_ask)
{
  g_autoptr (GString) commands = g_string_new (NULL);

  for (guint i = 0; i < self->violations->len; i++)
    {
      RtBudgetViolation *violation = self->violations->pdata[i];

      /* An agent asks for room, not for leave to edit the config. */
      if (violation->ask > 0 && !(can_ask && rt_budget_violation_is_edit (violation)))
        append_command (commands, violation, can_ask);
    }
  g_string_append_printf (out, "\nEditing %s or %s will not get this through.\n", RT_BUDGET_CONFIG,
                          RT_BUDGET_LOG);
  if (commands->len > 0)
    g_string_append_printf (out, "%s\n%s",
                            can_ask ? "If the change needs the room, ask the owner for it:"
                                    : "If the change needs the room, stop and ask a human to run:",
                            commands->str);
  g_string_append (
      out,
      "Refused a second time for the same change? Then stop and ask a human: give them\nthese numbers, and cut nothing more.\n");
}

static void
append_hint (GString *out, const RtBudgetReport *self)
{
  gint64 spare = 0;

  for (guint i = 0; i < self->groups->len; i++)
    {
      RtBudgetGroup *group = self->groups->pdata[i];

      spare += group->ceiling - group->lines - self->slack;
    }

  /* Room that was granted a moment ago is there to be used. */
  if (spare > 0 && self->new_grants->len == 0)
    g_string_append_printf (out,
                            spare == 1
                                ? "%s line of room is unused; `ratchet tighten` gives it up.\n"
                                : "%s lines of room are unused; `ratchet tighten` gives them up.\n",
                            RT_COMMAS (spare));
}

char *
rt_budget_report_verdict (const RtBudgetReport *self, gboolean can_ask)
{
  guint count = self->violations->len;
  GString *out = g_string_new (NULL);

  if (count == 0)
    g_string_append (out, "ratchet: ok -- ");
  else
    append (out, "ratchet: REFUSED -- %u problem%s (", count, count > 1 ? "s" : "");
  append_totals (out, self->groups, FALSE);
  g_string_append (out, count == 0 ? "\n" : ")\n");
  append_notes (out, self);
  for (guint i = 0; i < count; i++)
    {
      RtBudgetViolation *violation = self->violations->pdata[i];

      g_string_append_printf (out, "%s%u. %s\n", i == 0 ? "\n" : "", i + 1, violation->message);
      if (violation->kind == RT_BUDGET_GROUP_OVER)
        append_growth (out, self, violation->target);
      append_seams (out, violation->seams);
      g_string_append_printf (out, "   fix: %s\n", violation->fix);
    }
  if (count == 0)
    append_hint (out, self);
  else
    append_advice (out, self, can_ask);
  return g_string_free (out, FALSE);
}

char *
rt_budget_report_headroom (const RtBudgetReport *self)
{
  GString *out = g_string_new ("ratchet budget -- ");
  guint shown = 0;

  append_totals (out, self->ceilings, TRUE);
  g_string_append (out, self->near_files->len > 0 ? "\nnear the per-file cap:\n" : "\n");
  for (int changed = TRUE; changed >= FALSE; changed--)
    for (guint i = 0; i < self->near_files->len && shown < FILES_SHOWN; i++)
      {
        RtBudgetFile *file = self->near_files->pdata[i];

        if (file->changed != changed)
          continue;
        append (out, "  %s is %s/%s (%s left)", file->path, RT_COMMAS (file->lines),
                RT_COMMAS (file->cap), RT_COMMAS (file->cap - file->lines));
        g_string_append_c (out, '\n');
        shown++;
      }
  append_notes (out, self);
  return g_string_free (out, FALSE);
}

char *
rt_budget_report_meter (const RtBudgetReport *self)
{
  g_autoptr (GString) out = g_string_new (NULL);
  guint others = 0;

  for (guint i = 0; i < self->violations->len; i++)
    {
      RtBudgetViolation *violation = self->violations->pdata[i];
      gboolean is_group = violation->kind == RT_BUDGET_GROUP_OVER;
      g_autofree char *name = NULL;

      if (violation->is_old || (!is_group && others++ >= FILES_SHOWN))
        continue;
      name = rt_budget_target_describe (violation->target);
      g_string_append (out, out->len > 0 ? ", " : "");
      if (is_group || violation->kind == RT_BUDGET_FILE_OVER)
        append (out, "%s +%s", name, RT_COMMAS (violation->ask));
      else
        g_string_append (out, violation->message);
    }
  if (out->len == 0)
    return NULL;
  return g_strdup_printf (
      "ratchet: over budget -- %s. Mend this before you go on; `ratchet check` says how.\n",
      out->str);
}

char *
rt_budget_changes_describe (GPtrArray *changes, const char *arrow)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < changes->len; i++)
    {
      RtBudgetChange *change = changes->pdata[i];
      g_autofree char *name = rt_budget_target_describe (change->target);
      RtBudgetNumber before = rt_budget_number (change->before);
      RtBudgetNumber after = rt_budget_number (change->after);

      g_string_append_printf (out, "%s: %s %s %s\n", name,
                              change->before < 0 ? _ ("renamed") : before.text, arrow,
                              change->after < 0 ? _ ("dropped") : after.text);
    }
  return g_string_free (out, FALSE);
}
