#include "ui/agents/trust.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "claude/trust.h"
#include "projects/place.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"

#include <glib/gi18n.h>

typedef struct
{
  GTask *task; /* Until it has returned. */
  RtProjects *projects;
  RtPlace *place;
  GPtrArray *shown;
} Review;

static void
review_end (gpointer data)
{
  g_autofree Review *review = data;

  if (review->task != NULL)
    g_task_return_new_error (review->task, G_IO_ERROR, G_IO_ERROR_CANCELLED, "Declined");
  g_clear_object (&review->task);
  g_clear_pointer (&review->shown, g_ptr_array_unref);
  g_clear_pointer (&review->place, rt_place_free);
}

/* Takes `error`, which is NULL for success. */
static void
conclude (Review *review, GError *error)
{
  g_autoptr (GTask) task = g_steal_pointer (&review->task);

  rt_task_return (task, error);
}

static void
accepted_cb (GtkWidget *parent, gpointer data)
{
  Review *review = data;
  GError *error = NULL;
  RtProject *project = rt_projects_ensure (review->projects, review->place->project, &error);

  if (project != NULL)
    rt_projects_trust (review->projects, project, review->shown, &error);
  conclude (review, error);
}

static void
ask (Review *review, GtkWidget *parent)
{
  g_autofree char *folder = rt_path_abbreviate (review->place->folder);
  g_autofree char *shown = rt_text_reveal_line (folder);
  g_autofree char *body = g_strdup_printf (
      _ ("The Claude settings in %s would do this with your rights, without asking again."), shown);
  GtkBox *list = rt_column_new (6);
  const char *file = NULL;

  for (guint i = 0; i < review->shown->len; i++)
    {
      const RtTrustItem *item = review->shown->pdata[i];

      if (g_strcmp0 (file, item->file) != 0)
        rt_box_add_text (list, file = item->file, "path");
      rt_box_add_text (list, item->text, "verbatim");
    }
  rt_dialog_show (parent,
                  &(RtDialog){ _ ("Trust This Folder?"), body,
                               rt_fit_new (GTK_WIDGET (list), RT_DIALOG_EXTRA_HEIGHT), _ ("_Trust"),
                               .destructive = TRUE },
                  accepted_cb, review, review_end);
}

static void
inspected_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  Review *review = data;
  GtkWidget *parent = g_task_get_source_object (review->task);
  GError *error = NULL;

  review->place = rt_place_inspect_finish (result, &error);
  if (review->place != NULL)
    review->shown = rt_project_find_untrusted (
        rt_projects_lookup_path (review->projects, review->place->project), review->place->trust);
  if (review->place == NULL || review->shown->len == 0)
    conclude (review, error);
  if (review->task != NULL && gtk_widget_get_realized (parent))
    ask (review, parent);
  else
    review_end (review);
}

void
rt_trust_ask_async (GtkWidget *parent, RtProjects *projects, const char *folder,
                    GAsyncReadyCallback callback, gpointer user_data)
{
  Review *review = g_new0 (Review, 1);

  review->task = g_task_new (parent, NULL, callback, user_data);
  review->projects = projects;
  rt_place_inspect_async (folder, NULL, inspected_cb, review);
}

gboolean
rt_trust_ask_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}
