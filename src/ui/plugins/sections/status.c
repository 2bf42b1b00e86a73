#include "ui/plugins/log.h"
#include "ui/plugins/review.h"
#include "ui/plugins/sections/sections.h"
#include "ui/widgets/box.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

struct _RtPluginStatus
{
  RtPluginSection parent_instance;
  GtkWidget *strip;
  GtkImage *icon;
  GtkLabel *line;
  AdwBin *toggle;
  GtkWidget *install;
  GtkLabel *hint;
  GtkWidget *review;
  GtkWidget *show_log;
};

G_DEFINE_FINAL_TYPE (RtPluginStatus, rt_plugin_status, RT_TYPE_PLUGIN_SECTION)

static void
set_look (RtPluginStatus *self, const char *icon, const char *css_class)
{
  gtk_image_set_from_icon_name (self->icon, icon);
  gtk_widget_set_css_classes (self->strip,
                              (const char *[]){ "card", "plugin-status", css_class, NULL });
}

static gboolean
update (RtPluginSection *section, RtPlugin *plugin)
{
  RtPluginStatus *self = RT_PLUGIN_STATUS (section);
  RtPluginNeed need = rt_plugin_get_need (plugin);
  const char *hint = rt_plugin_get_install_hint (plugin);
  g_autofree char *status = rt_plugin_dup_status_line (plugin);
  g_autoptr (GString) line = g_string_new (status);

  if (need == RT_PLUGIN_NEED_PROBLEM)
    set_look (self, "dialog-warning-symbolic", "has-problem");
  else if (need != RT_PLUGIN_NEED_NOTHING)
    set_look (self, "rt-waiting-symbolic", "needs-allow");
  else if (rt_plugin_is_on (plugin))
    set_look (self, "rt-done-symbolic", "is-on");
  else
    set_look (self, "rt-stopped-symbolic", NULL);
  /* The hint has a box of its own here. */
  if (hint != NULL)
    {
      g_autofree char *part = g_strconcat (" · ", hint, NULL);

      g_string_replace (line, part, "", 1);
    }
  gtk_label_set_label (self->line, line->str);
  rt_label_show_text (self->hint, hint);
  gtk_widget_set_visible (self->install, hint != NULL);
  gtk_widget_set_visible (self->review, need == RT_PLUGIN_NEED_ALLOW);
  gtk_widget_set_visible (self->show_log, need == RT_PLUGIN_NEED_PROBLEM);
  return TRUE;
}

static void
attach (RtPluginSection *section, RtEngine *engine, RtPlugin *plugin)
{
  adw_bin_set_child (RT_PLUGIN_STATUS (section)->toggle, rt_plugin_switch_new (plugin));
}

static void
review_cb (GtkWidget *self)
{
  rt_review_show (self, rt_plugin_section_get_plugin (self));
}

static void
show_log_cb (GtkWidget *self)
{
  rt_log_show (self, rt_plugin_section_get_plugin (self));
}

static void
copy_cb (RtPluginStatus *self)
{
  rt_copy_text (self->strip, gtk_label_get_label (self->hint));
}

static void
rt_plugin_status_class_init (RtPluginStatusClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  RT_PLUGIN_SECTION_CLASS (klass)->attach = attach;
  RT_PLUGIN_SECTION_CLASS (klass)->update = update;
  gtk_widget_class_set_template_from_resource (widget_class, RT_SECTION_UI ("status"));
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, strip);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, icon);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, line);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, toggle);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, install);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, hint);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, review);
  gtk_widget_class_bind_template_child (widget_class, RtPluginStatus, show_log);
  gtk_widget_class_bind_template_callback (widget_class, review_cb);
  gtk_widget_class_bind_template_callback (widget_class, show_log_cb);
  gtk_widget_class_bind_template_callback (widget_class, copy_cb);
}

static void
rt_plugin_status_init (RtPluginStatus *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_label_keep_literal (self->line);
  rt_label_keep_literal (self->hint);
}
