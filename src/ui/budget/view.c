#include "ui/budget/view.h"

#include "allowance/overview.h"
#include "base/error.h"
#include "base/object.h"
#include "base/text.h"
#include "budget/format.h"
#include "ui/budget/edits.h"
#include "ui/budget/group-card.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog-window.h"
#include "ui/widgets/list.h"

#include <glib/gi18n.h>

#define MAX_ROWS 30

/* Where the main window is at least as large. */
#define WIDTH 560
#define HEIGHT 720

#define RT_TYPE_BUDGET_VIEW (rt_budget_view_get_type ())
G_DECLARE_FINAL_TYPE (RtBudgetView, rt_budget_view, RT, BUDGET_VIEW, RtDialogWindow)

struct _RtBudgetView
{
  RtDialogWindow parent_instance;
  char *folder;
  GCancellable *cancellable;
  JsonArray *history;
  AdwWindowTitle *heading;
  GtkListBox *problems;
  GtkBox *groups;
  GtkListBox *files;
  GtkListBox *grants;
};

G_DEFINE_FINAL_TYPE (RtBudgetView, rt_budget_view, RT_TYPE_DIALOG_WINDOW)

/* A list shows, with its heading, only while it has rows. */
static GtkWidget *
get_section (GtkListBox *list)
{
  return gtk_widget_get_ancestor (GTK_WIDGET (list), ADW_TYPE_PREFERENCES_GROUP);
}

static void
clear (GtkListBox *list)
{
  rt_list_clear (list);
  gtk_widget_hide (get_section (list));
}

static AdwActionRow *
add_row (GtkListBox *list, const char *title, const char *subtitle)
{
  g_autofree char *shown_title = rt_text_reveal_line (title);
  g_autofree char *shown_subtitle = rt_text_reveal_line (subtitle);
  AdwActionRow *row = rt_plain_row_new (shown_title, shown_subtitle);

  gtk_list_box_append (list, GTK_WIDGET (row));
  gtk_widget_show (get_section (list));
  return row;
}

static void
add_warning (AdwActionRow *row)
{
  GtkWidget *icon = g_object_new (GTK_TYPE_IMAGE, "icon-name", "dialog-warning-symbolic",
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_widget_add_css_class (icon, "warning");
  adw_action_row_add_prefix (row, icon);
}

static GtkWidget *
new_grant_button (const char *target, gint64 needed)
{
  g_autofree char *name = rt_budget_target_describe (target);
  g_autofree char *label = g_strdup_printf (_ ("Grant Lines to %s"), name);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (_ ("Grant…")),
                                    "valign", GTK_ALIGN_CENTER, NULL);

  gtk_widget_add_css_class (button, "text-button");
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "(^ayx)", target, needed);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "budget.grant");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  return button;
}

/* A group or a file that is over shows that in its own place. */
static void
show_problems (RtBudgetView *self, GPtrArray *violations)
{
  for (guint i = 0, shown = 0; i < violations->len && shown < MAX_ROWS; i++)
    {
      RtBudgetViolation *violation = violations->pdata[i];

      if (violation->kind == RT_BUDGET_GROUP_OVER || violation->kind == RT_BUDGET_FILE_OVER)
        continue;
      add_warning (add_row (self->problems, violation->message, violation->fix));
      shown++;
    }
}

static void
show_history (RtBudgetView *self)
{
  for (GtkWidget *card = gtk_widget_get_first_child (GTK_WIDGET (self->groups)); card != NULL;
       card = gtk_widget_get_next_sibling (card))
    rt_budget_card_show_history (RT_BUDGET_CARD (card), self->history);
}

static void
show_groups (RtBudgetView *self, GPtrArray *groups)
{
  rt_box_clear (self->groups);
  for (guint i = 0; i < groups->len; i++)
    {
      RtBudgetGroup *group = groups->pdata[i];

      gtk_box_append (self->groups,
                      rt_budget_card_new (
                          group, new_grant_button (group->name, group->lines - group->ceiling)));
    }
  show_history (self);
}

static void
note_rest (GtkListBox *list, guint count, const char *hint)
{
  g_autofree char *title =
      count > MAX_ROWS ? g_strdup_printf (_ ("And %u more"), count - MAX_ROWS) : NULL;

  if (title != NULL)
    add_row (list, title, hint);
}

static void
show_files (RtBudgetView *self, GPtrArray *files)
{
  for (guint i = 0; i < MIN (files->len, MAX_ROWS); i++)
    {
      RtBudgetFile *file = files->pdata[i];
      g_autofree char *target = g_strconcat (RT_BUDGET_TARGET_FILE, file->path, NULL);
      g_autofree char *figures = rt_budget_dup_figures (file->lines, file->cap);
      AdwActionRow *row = add_row (self->files, file->path, figures);

      adw_action_row_add_suffix (row, new_grant_button (target, file->lines - file->cap));
      if (file->lines > file->cap)
        add_warning (row);
    }
  note_rest (self->files, files->len, _ ("“ratchet budget --json” lists them all"));
}

static void
show_grants (RtBudgetView *self, GPtrArray *grants)
{
  for (guint i = 0; i < MIN (grants->len, MAX_ROWS); i++)
    {
      RtBudgetGrant *grant = grants->pdata[grants->len - 1 - i];
      gboolean is_flagged = grant->is_new && !grant->is_accepted;
      g_autofree char *name = rt_budget_target_describe (grant->target);
      g_autofree char *reason = rt_text_summarize (grant->reason, 300);
      g_autofree char *title =
          g_strdup_printf ("%s +%s: %s", name, RT_COMMAS (MAX (grant->lines, 0)), reason);
      g_autofree char *subtitle = g_strdup_printf ("%.200s · %.10s%s", grant->by, grant->time,
                                                   is_flagged ? _ (" · You did not approve this")
                                                   : grant->is_new ? _ (" · Not committed yet")
                                                                   : "");
      AdwActionRow *row = add_row (self->grants, title, subtitle);

      if (is_flagged)
        add_warning (row);
    }
  note_rest (self->grants, grants->len, _ ("“ratchet budget grants” lists them all"));
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RtBudgetOverview) overview = rt_budget_overview_finish (result, &error);
  RtBudgetView *self = data;

  if (rt_error_is_cancelled (error))
    return;
  clear (self->problems);
  clear (self->files);
  clear (self->grants);
  if (overview == NULL)
    {
      add_warning (add_row (self->problems, error->message, NULL));
      return;
    }
  show_problems (self, overview->report->violations);
  show_groups (self, overview->report->ceilings);
  show_files (self, overview->report->near_files);
  show_grants (self, overview->grants);
}

static void
history_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (JsonNode) history = rt_budget_history_finish (result, NULL);
  RtBudgetView *self = data;

  if (history == NULL)
    return;
  self->history = json_node_dup_array (history);
  show_history (self);
}

/* The edits are offered from the content, so that their toasts show in this window. */
static void
changed_cb (GtkWidget *content)
{
  RtBudgetView *self = RT_BUDGET_VIEW (gtk_widget_get_root (content));

  if (self->cancellable != NULL)
    rt_budget_overview_async (self->folder, self->cancellable, loaded_cb, self);
  g_signal_emit_by_name (self, "changed");
}

static void
grant_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const char *target;
  gint64 needed;

  g_variant_get (parameter, "(^&ayx)", &target, &needed);
  rt_budget_offer_grant (adw_window_get_content (ADW_WINDOW (widget)),
                         RT_BUDGET_VIEW (widget)->folder, target, needed, changed_cb);
}

static void
tighten_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rt_budget_offer_tighten (adw_window_get_content (ADW_WINDOW (widget)),
                           RT_BUDGET_VIEW (widget)->folder, changed_cb);
}

static void
rt_budget_view_dispose (GObject *object)
{
  RtBudgetView *self = RT_BUDGET_VIEW (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->history, json_array_unref);
  g_clear_pointer (&self->folder, g_free);
  G_OBJECT_CLASS (rt_budget_view_parent_class)->dispose (object);
}

static void
rt_budget_view_class_init (RtBudgetViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_budget_view_dispose;
  rt_signal_new ("changed", RT_TYPE_BUDGET_VIEW, G_TYPE_NONE);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/budget/view.ui");
  gtk_widget_class_bind_template_child (widget_class, RtBudgetView, heading);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetView, problems);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetView, groups);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetView, files);
  gtk_widget_class_bind_template_child (widget_class, RtBudgetView, grants);
  gtk_widget_class_install_action (widget_class, "budget.grant", "(ayx)", grant_cb);
  gtk_widget_class_install_action (widget_class, "budget.tighten", NULL, tighten_cb);
}

static void
rt_budget_view_init (RtBudgetView *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWindow *
rt_budget_view_show (GtkWidget *parent, RtProject *project)
{
  RtBudgetView *self =
      g_object_new (RT_TYPE_BUDGET_VIEW, "transient-for", gtk_widget_get_root (parent), NULL);
  g_autofree char *name = rt_text_reveal_line (rt_project_get_name (project));

  rt_dialog_window_set_size (self, WIDTH, HEIGHT);
  self->folder = g_strdup (rt_project_get_path (project));
  adw_window_title_set_subtitle (self->heading, name);
  rt_budget_overview_async (self->folder, self->cancellable, loaded_cb, self);
  rt_budget_history_async (self->folder, self->cancellable, history_cb, self);
  gtk_window_present (GTK_WINDOW (self));
  return GTK_WINDOW (self);
}
