#include "ui/machine/trees.h"

#include "ui/machine/row.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

static char *
format_use (double cpu, guint64 memory)
{
  g_autofree char *share = rt_format_share (cpu);
  g_autofree char *size = g_format_size (memory);

  return g_strdup_printf ("%s · %s", share, size);
}

/* The folder of its program would push all else out of sight. */
static const char *
skip_folder (const char *command)
{
  const char *slash = g_strrstr_len (command, (gssize) strcspn (command, " "), "/");

  return *command == '/' ? slash + 1 : command;
}

static void
put_process (GtkListBox *list, const RtProcess *process)
{
  g_autofree char *key = g_strdup_printf ("%d-%" G_GUINT64_FORMAT, process->pid, process->start);
  g_autofree char *use = format_use (process->cpu, process->memory);
  g_autofree char *subtitle = g_strdup_printf (_ ("PID %d · %s"), process->pid, use);
  RtFigureRow *row = rt_rows_put (list, key, skip_folder (process->command), subtitle, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (row), "command");
  gtk_widget_set_tooltip_text (GTK_WIDGET (row), process->command);
  rt_figure_row_nest (row, process->depth);
  rt_figure_row_set_end_action (row, RT_END_ACTION,
                                g_variant_new (RT_END_TARGET, process->root, process->pid,
                                               process->start, skip_folder (process->command)));
}

void
rt_trees_fill (GtkListBox *list, GPtrArray *trees)
{
  for (guint i = 0; i < trees->len; i++)
    {
      const RtTree *tree = trees->pdata[i];
      g_autofree char *key = g_strdup_printf ("%d", tree->root);
      g_autofree char *use = format_use (tree->cpu, tree->memory);
      g_autofree char *subtitle =
          g_strdup_printf (ngettext ("%s · %u process", "%s · %u processes", tree->count),
                           tree->subtitle, tree->count);

      if (tree->count > 0
          && rt_figure_row_fold (rt_rows_put (list, key, tree->title, subtitle, use)))
        for (guint j = 0; j < tree->count; j++)
          put_process (list, &tree->processes[j]);
    }
  rt_rows_finish (list);
}

static void
ended_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GtkWidget) page = user_data;
  g_autoptr (GError) error = NULL;

  rt_toast (page, "%s",
            rt_process_end_finish (result, &error) ? _ ("Process ended") : error->message);
}

static void
accepted_cb (GtkWidget *page, gpointer process)
{
  rt_process_end_async (process, ended_cb, g_object_ref (page));
}

void
rt_trees_end_cb (GtkWidget *page, const char *action, GVariant *target)
{
  RtProcess *process = g_new0 (RtProcess, 1);
  RtDialog dialog = {
    .heading = _ ("End This Process?"),
    .body = _ ("The processes that it started end with it. Work that depends on them fails."),
    .accept = _ ("_End Process"),
    .destructive = TRUE,
  };
  const char *command;

  g_variant_get (target, "(iit&s)", &process->root, &process->pid, &process->start, &command);
  dialog.extra = rt_literal_label_new (command, "verbatim");
  gtk_label_set_max_width_chars (GTK_LABEL (dialog.extra), 40);
  rt_dialog_show (page, &dialog, accepted_cb, process, g_free);
}
