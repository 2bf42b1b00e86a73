#include "ui/away/away.h"
#include "ui/widgets/box.h"

#include <glib/gi18n.h>

struct _RtAwayBar
{
  GtkBox parent_instance;
  RtAway *away;
  GtkLabel *title;
  GtkLabel *summary;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE (RtAwayBar, rt_away_bar, GTK_TYPE_BOX)

static void
update (RtAwayBar *self)
{
  gboolean on = rt_away_is_on (self->away);
  g_autofree char *status = rt_away_dup_status_line (self->away);
  g_autofree char *summary = rt_away_dup_summary (self->away);

  gtk_widget_set_visible (GTK_WIDGET (self), on || summary != NULL);
  gtk_label_set_text (self->title, on ? status : _ ("While You Were Away"));
  rt_label_show_text (self->summary, summary);
  gtk_button_set_label (self->button, on ? _ ("I’m Back") : _ ("Dismiss"));
}

static void
clicked_cb (RtAwayBar *self)
{
  if (rt_away_is_on (self->away))
    gtk_widget_activate_action (GTK_WIDGET (self), "app.set-away", "s", "off");
  else
    rt_away_dismiss_summary (self->away);
}

void
rt_away_bar_bind (RtAwayBar *self, RtAway *away)
{
  self->away = away;
  g_signal_connect_object (away, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
rt_away_bar_class_init (RtAwayBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/away/bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAwayBar, title);
  gtk_widget_class_bind_template_child (widget_class, RtAwayBar, summary);
  gtk_widget_class_bind_template_child (widget_class, RtAwayBar, button);
  gtk_widget_class_bind_template_callback (widget_class, clicked_cb);
}

static void
rt_away_bar_init (RtAwayBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
