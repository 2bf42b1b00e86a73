#include "ui/plugins/add.h"

#include "base/text.h"
#include "ui/pages.h"
#include "ui/plugins/lines.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog-window.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/picker.h"

#include <glib/gi18n.h>

#define WIDTH 480

typedef struct
{
  const char *kind;
  const char *field;
  const char *hint;
  const char *picker_title; /* NULL if there is nothing to pick. */
  GtkFileChooserAction picks;
} Source;

static const Source sources[] = {
  { "folder", N_ ("Folder Path"),
    N_ ("The full path of a plugin folder on this PC. ratchet makes a copy, so later edits to the "
        "original do not reach it."),
    N_ ("Choose a Plugin Folder"), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER },
  { "git", N_ ("Git Link"),
    N_ ("An https:// or git@ link. ratchet clones the default branch with your own git login.") },
  { "pack", N_ ("Pack File or Link"),
    N_ ("A pack file on this PC, or an https:// link to one. Each plugin in it asks for its own "
        "Allow."),
    N_ ("Choose a Pack File"), GTK_FILE_CHOOSER_ACTION_OPEN },
  { "npm", N_ ("Package Name"),
    N_ ("A package in your npm registry, as NAME or NAME@VERSION. Its install scripts never run.") },
  { "module", N_ ("File Path"),
    N_ ("The full path of a CodeWork plugin’s TypeScript or JavaScript file. ratchet copies it with "
        "the files that it imports."),
    N_ ("Choose a CodeWork Plugin"), GTK_FILE_CHOOSER_ACTION_OPEN },
};

#define RT_TYPE_PLUGIN_ADD (rt_plugin_add_get_type ())
G_DECLARE_FINAL_TYPE (RtPluginAdd, rt_plugin_add, RT, PLUGIN_ADD, RtDialogWindow)

struct _RtPluginAdd
{
  RtDialogWindow parent_instance;
  RtPlugins *plugins;
  const Source *from;
  GCancellable *adding; /* NULL unless it is at work. */
  GtkLabel *hint;
  GtkWidget *source;
  GtkWidget *browse;
  GtkWidget *add;
  GtkWidget *spinner;
  GtkLabel *message;
};

G_DEFINE_FINAL_TYPE (RtPluginAdd, rt_plugin_add, RT_TYPE_DIALOG_WINDOW)

void
rt_added_show (GtkWidget *parent, const RtAdded *added)
{
  g_autoptr (GString) errors = g_string_new (NULL);

  if (added->plugins->len > 0)
    gtk_widget_activate_action (parent, "win.show-item", "(ss)", rt_plugins_page.id,
                                rt_plugin_get_name (added->plugins->pdata[0]));
  for (guint i = 0; i < added->errors->len; i++)
    {
      g_autofree char *text = rt_text_reveal (added->errors->pdata[i]);

      g_string_append_printf (errors, "%s%s", i > 0 ? "\n\n" : "", text);
    }
  if (errors->len > 0)
    rt_dialog_show (
        parent,
        &(RtDialog){ .heading = _ ("Some Plugins Were Not Added"),
                     .extra = rt_fit_new_for_dialog (
                         parent, rt_literal_label_new (errors->str, NULL), RT_DIALOG_TEXT_WIDTH) },
        NULL, NULL, NULL);
}

static void
update (RtPluginAdd *self)
{
  gboolean busy = self->adding != NULL;
  gboolean blank = rt_text_is_blank (gtk_editable_get_text (GTK_EDITABLE (self->source)));

  gtk_widget_set_sensitive (self->add, !busy && !blank);
  gtk_widget_set_sensitive (self->browse, !busy);
  gtk_editable_set_editable (GTK_EDITABLE (self->source), !busy);
  g_object_set (self->spinner, "visible", busy, "spinning", busy, NULL);
}

static void
say (RtPluginAdd *self, const char *text, const char *css_class)
{
  g_autofree char *revealed = rt_text_reveal (text);

  g_object_set (self->message, "label", revealed, "css-classes",
                (const char *[]){ css_class, NULL }, NULL);
}

static void
progress_cb (const char *text, gpointer self)
{
  say (self, text, "dim-label");
}

static void
added_cb (GObject *plugins, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtPluginAdd) self = user_data;
  g_autoptr (GCancellable) adding = g_steal_pointer (&self->adding);
  g_autoptr (GError) error = NULL;
  g_autoptr (RtAdded) added = rt_plugins_add_finish (RT_PLUGINS (plugins), result, &error);
  GtkWindow *parent = gtk_window_get_transient_for (GTK_WINDOW (self));

  if (g_cancellable_is_cancelled (adding))
    return;
  if (added == NULL)
    {
      say (self, error->message, "error");
      update (self);
      return;
    }
  gtk_window_destroy (GTK_WINDOW (self));
  rt_added_show (GTK_WIDGET (parent), added);
}

static void
add_cb (RtPluginAdd *self)
{
  g_autofree char *source = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->source)));

  if (!gtk_widget_get_sensitive (self->add))
    return;
  self->adding = g_cancellable_new ();
  say (self, _ ("Adding…"), "dim-label");
  update (self);
  rt_plugins_add_async (self->plugins, &(RtAddRequest){ self->from->kind, g_strstrip (source) },
                        progress_cb, self->adding, added_cb, g_object_ref (self));
}

static void
picked_cb (GtkWidget *widget, const char *path)
{
  g_autofree char *text = g_filename_display_name (path);

  gtk_editable_set_text (GTK_EDITABLE (RT_PLUGIN_ADD (widget)->source), text);
}

static void
browse_cb (RtPluginAdd *self)
{
  rt_pick (GTK_WIDGET (self), self->from->picks, _ (self->from->picker_title), picked_cb);
}

/* However it closes, nothing is installed behind the owner's back. */
static void
rt_plugin_add_unrealize (GtkWidget *widget)
{
  g_cancellable_cancel (RT_PLUGIN_ADD (widget)->adding);
  GTK_WIDGET_CLASS (rt_plugin_add_parent_class)->unrealize (widget);
}

static void
rt_plugin_add_class_init (RtPluginAddClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = rt_plugin_add_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/plugins/add.ui");
  gtk_widget_class_bind_template_child (widget_class, RtPluginAdd, hint);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAdd, source);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAdd, browse);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAdd, add);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAdd, spinner);
  gtk_widget_class_bind_template_child (widget_class, RtPluginAdd, message);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, add_cb);
  gtk_widget_class_bind_template_callback (widget_class, browse_cb);
}

static void
rt_plugin_add_init (RtPluginAdd *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_label_keep_literal (self->message);
}

void
rt_plugin_add_show (GtkWidget *parent, RtPlugins *plugins, const char *kind)
{
  const Source *from = NULL;
  RtPluginAdd *self;

  for (guint i = 0; i < G_N_ELEMENTS (sources); i++)
    if (g_str_equal (sources[i].kind, kind))
      from = &sources[i];
  g_return_if_fail (from != NULL);

  self = g_object_new (RT_TYPE_PLUGIN_ADD, "transient-for", gtk_widget_get_root (parent), NULL);
  rt_dialog_window_set_size (self, WIDTH, -1);
  self->plugins = plugins;
  self->from = from;
  gtk_label_set_label (self->hint, _ (from->hint));
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->source), _ (from->field));
  gtk_widget_set_visible (self->browse, from->picker_title != NULL);
  gtk_widget_grab_focus (self->source);
  gtk_window_present (GTK_WINDOW (self));
}
