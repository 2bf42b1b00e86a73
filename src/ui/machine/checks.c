#include "ui/machine/checks.h"

#include "ui/machine/row.h"

#include <glib/gi18n.h>

static const struct
{
  const char *state;
  const char *icon;
  const char *style;
  const char *label;
} looks[] = {
  { "ok", "emblem-ok-symbolic", "success", N_ ("Passed") },
  { "warning", "dialog-warning-symbolic", "warning", N_ ("Warning") },
  { "failed", "dialog-error-symbolic", "error", N_ ("Failed") },
};

void
rt_checks_fill (GtkListBox *list, JsonArray *checks)
{
  for (guint i = 0; i < rt_json_length (checks); i++)
    {
      JsonObject *check = rt_json_object_at (checks, i);
      RtFigureRow *row =
          rt_rows_put (list, rt_json_string (check, "id"), rt_json_string (check, "name"),
                       rt_json_string (check, "detail"), NULL);

      for (guint j = 0; j < G_N_ELEMENTS (looks); j++)
        if (rt_json_string_is (check, "state", looks[j].state))
          rt_figure_row_set_icon (row, looks[j].icon, looks[j].style, _ (looks[j].label));
    }
  rt_rows_finish (list);
}
