#include "ui/agents/callout.h"

#include "base/text.h"
#include "ui/pages.h"

struct _RtCallout
{
  GtkBox parent_instance;
  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *text;
  GtkBox *buttons;
};

G_DEFINE_FINAL_TYPE (RtCallout, rt_callout, GTK_TYPE_BOX)

RtCallout *
rt_callout_add (GtkBox *box, const char *state, const char *title, const char *text)
{
  RtCallout *self = g_object_new (RT_TYPE_CALLOUT, NULL);
  g_autofree char *icon = g_strdup_printf ("rt-%s-symbolic", state);
  g_autofree char *shown = rt_text_reveal (text);

  gtk_widget_add_css_class (GTK_WIDGET (self), state);
  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_label_set_text (self->title, title);
  g_object_set (self->text, "label", shown, "visible", *shown != '\0', NULL);
  if (*shown == '\0')
    gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_HORIZONTAL);
  gtk_box_append (box, GTK_WIDGET (self));
  return self;
}

GtkWidget *
rt_callout_add_button (RtCallout *self, const char *label, const char *action)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, NULL);

  gtk_box_append (self->buttons, button);
  gtk_widget_show (GTK_WIDGET (self->buttons));
  return button;
}

static void
rt_callout_class_init (RtCalloutClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/callout.ui");
  gtk_widget_class_bind_template_child (widget_class, RtCallout, icon);
  gtk_widget_class_bind_template_child (widget_class, RtCallout, title);
  gtk_widget_class_bind_template_child (widget_class, RtCallout, text);
  gtk_widget_class_bind_template_child (widget_class, RtCallout, buttons);
}

static void
rt_callout_init (RtCallout *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
