#include "ui/agents/warnings.h"

#include "base/problems.h"
#include "engine/doctor.h"
#include "ui/agents/callout.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/picker.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtWarnings
{
  AdwBin parent_instance;
  RtSettings *settings;
  GCancellable *cancellable;
  guint first_check_source;
  guint problems_shown;
  gboolean asked; /* The owner waits for the running check. */
  GtkWidget *scroller;
  GtkBox *checks;
  GtkBox *problems;
};

G_DEFINE_FINAL_TYPE (RtWarnings, rt_warnings, ADW_TYPE_BIN)

static void
update_visibility (RtWarnings *self)
{
  gtk_widget_set_visible (self->scroller,
                          gtk_widget_get_first_child (GTK_WIDGET (self->checks)) != NULL
                              || gtk_widget_get_first_child (GTK_WIDGET (self->problems)) != NULL);
}

static void
dismiss_cb (GtkWidget *callout)
{
  RtWarnings *self = RT_WARNINGS (gtk_widget_get_ancestor (callout, RT_TYPE_WARNINGS));

  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (callout)), callout);
  update_visibility (self);
}

static void
add_dismissable (RtWarnings *self, GtkBox *box, const char *title, const char *text)
{
  RtCallout *callout = rt_callout_add (box, "waiting", title, text);

  g_signal_connect_swapped (rt_callout_add_button (callout, _ ("Dismiss"), NULL), "clicked",
                            G_CALLBACK (dismiss_cb), callout);
  update_visibility (self);
}

static gboolean
show_check (RtWarnings *self, JsonObject *check)
{
  const char *detail = rt_json_string (check, "detail");
  gboolean program = rt_json_string_is (check, "id", "claude");
  RtCallout *callout;

  if (rt_json_string_is (check, "state", "warning"))
    add_dismissable (self, self->checks, _ ("An API Key Is Billed"), detail);
  if (!rt_json_string_is (check, "state", "failed"))
    return TRUE;
  callout =
      rt_callout_add (self->checks, "failed",
                      program ? _ ("Claude Code Is Needed") : _ ("Sign In to Claude Code"), detail);
  if (program)
    rt_callout_add_button (callout, _ ("Locate…"), "warnings.locate");
  rt_callout_add_button (callout, _ ("Check Again"), "warnings.check");
  return FALSE;
}

static void
checked_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (JsonArray) checks = rt_doctor_run_finish (result, NULL);
  RtWarnings *self = user_data;
  gboolean ready = TRUE;

  if (checks == NULL)
    return;
  rt_box_clear (self->checks);
  for (guint i = 0; i < rt_json_length (checks); i++)
    ready &= show_check (self, rt_json_object_at (checks, i));
  update_visibility (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "warnings.check", TRUE);
  if (self->asked)
    rt_toast (GTK_WIDGET (self), "%s",
              ready ? _ ("Claude Code is ready") : _ ("Claude Code is not ready yet"));
  self->asked = FALSE;
}

static void
check (RtWarnings *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "warnings.check", FALSE);
  rt_doctor_run_async (self->settings, RT_DOCTOR_CLAUDE, self->cancellable, checked_cb, self);
}

static void
check_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RT_WARNINGS (widget)->asked = TRUE;
  check (RT_WARNINGS (widget));
}

static void
located_cb (GtkWidget *widget, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!rt_settings_set (RT_WARNINGS (widget)->settings, "claude.program", path, &error))
    rt_show_error (widget, _ ("Cannot Use This File"), error);
}

static void
locate_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rt_pick (widget, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Locate Claude Code"), located_cb);
}

static void
setting_cb (RtWarnings *self, const char *key)
{
  if (g_str_equal (key, "claude.program"))
    check (self);
}

static void
show_problems (RtWarnings *self)
{
  g_auto (GStrv) problems = rt_problems_list (self->problems_shown);

  for (guint i = 0; problems[i] != NULL; i++, self->problems_shown++)
    add_dismissable (self, self->problems, _ ("Something Went Wrong"), problems[i]);
}

static void
first_check_cb (gpointer self)
{
  RT_WARNINGS (self)->first_check_source = 0;
  check (self);
}

/* Claude Code is heavy to start, so it waits until the first frame is drawn. */
static gboolean
first_tick_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  RT_WARNINGS (widget)->first_check_source = g_idle_add_once (first_check_cb, widget);
  return G_SOURCE_REMOVE;
}

GtkWidget *
rt_warnings_new (RtSettings *settings)
{
  RtWarnings *self = g_object_new (RT_TYPE_WARNINGS, NULL);

  self->settings = settings;
  g_signal_connect_object (settings, "changed", G_CALLBACK (setting_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (rt_problems_get_default (), "reported", G_CALLBACK (show_problems), self,
                           G_CONNECT_SWAPPED);
  show_problems (self);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), first_tick_cb, NULL, NULL);
  return GTK_WIDGET (self);
}

static void
rt_warnings_dispose (GObject *object)
{
  RtWarnings *self = RT_WARNINGS (object);

  g_clear_handle_id (&self->first_check_source, g_source_remove);
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  G_OBJECT_CLASS (rt_warnings_parent_class)->dispose (object);
}

static void
rt_warnings_class_init (RtWarningsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_warnings_dispose;
  g_type_ensure (RT_TYPE_FIT);
  gtk_widget_class_install_action (widget_class, "warnings.check", NULL, check_cb);
  gtk_widget_class_install_action (widget_class, "warnings.locate", NULL, locate_cb);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/warnings.ui");
  gtk_widget_class_bind_template_child (widget_class, RtWarnings, scroller);
  gtk_widget_class_bind_template_child (widget_class, RtWarnings, checks);
  gtk_widget_class_bind_template_child (widget_class, RtWarnings, problems);
}

static void
rt_warnings_init (RtWarnings *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
