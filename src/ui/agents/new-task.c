#include "ui/agents/new-task.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"
#include "ui/agents/callout.h"
#include "ui/agents/choices.h"
#include "ui/agents/trust.h"
#include "ui/pages.h"
#include "ui/transcript/composer.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog-window.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/picker.h"
#include "ui/worktrees/workplace.h"

#include <glib/gi18n.h>

#define WIDTH 600

/* What the dialog needs above and below its form. */
#define FRAME_HEIGHT 64

#define RT_TYPE_NEW_TASK (rt_new_task_get_type ())
G_DECLARE_FINAL_TYPE (RtNewTask, rt_new_task, RT, NEW_TASK, RtDialogWindow)

struct _RtNewTask
{
  RtDialogWindow parent_instance;
  RtEngine *engine;
  GCancellable *cancellable; /* Fires when the dialog closes. */
  RtTask *task;              /* While it is being started. */
  RtFit *form;
  GtkBox *problem;
  RtComposer *composer;
  GtkEditable *folder;
  GtkMenuButton *projects;
  RtWorkplace *workplace;
  AdwComboRow *model;
  AdwComboRow *mode;
};

G_DEFINE_FINAL_TYPE (RtNewTask, rt_new_task, RT_TYPE_DIALOG_WINDOW)

static void launch (RtNewTask *self);

static gboolean
can_start (RtNewTask *self)
{
  return self->task == NULL && rt_composer_is_ready (self->composer);
}

static void
update_start (RtNewTask *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "task.start", can_start (self));
}

/* Takes `task`, which is NULL when the start is over. */
static void
set_task (RtNewTask *self, RtTask *task)
{
  g_clear_pointer (&self->task, rt_task_free);
  self->task = task;
  update_start (self);
}

static void
fail (RtNewTask *self, const GError *error)
{
  set_task (self, NULL);
  rt_box_clear (self->problem);
  gtk_widget_set_visible (GTK_WIDGET (self->problem), !rt_error_is_cancelled (error));
  rt_callout_add (self->problem, "failed", _ ("Cannot Start"), error->message);
  rt_fit_scroll_to_top (self->form);
}

static void
trusted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RtNewTask *self = RT_NEW_TASK (source);
  g_autoptr (GError) error = NULL;

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  if (rt_trust_ask_finish (result, &error))
    launch (self);
  else
    fail (self, error);
}

static void
started_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtNewTask) self = user_data;
  g_autoptr (GError) error = NULL;
  g_autoptr (RtAgent) agent = rt_workplace_start_finish (result, &error);

  if (g_cancellable_is_cancelled (self->cancellable))
    return;
  if (agent != NULL)
    {
      rt_composer_clear (self->composer);
      gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                                  "win.show-agent", "s", rt_agent_get_id (agent));
      gtk_window_destroy (GTK_WINDOW (self));
    }
  else if (g_error_matches (error, RT_ERROR, RT_ERROR_UNTRUSTED))
    rt_trust_ask_async (GTK_WIDGET (self), rt_engine_get_projects (self->engine),
                        self->task->folder, trusted_cb, NULL);
  else
    fail (self, error);
}

static void
launch (RtNewTask *self)
{
  rt_workplace_start_async (self->workplace, self->task, self->cancellable, started_cb,
                            g_object_ref (self));
}

/* NULL while none is typed. */
static char *
dup_folder (RtNewTask *self)
{
  const char *typed = gtk_editable_get_text (self->folder);

  return rt_text_is_blank (typed) ? NULL : rt_path_expand (typed);
}

static RtTask *
read_task (RtNewTask *self, GError **error)
{
  g_autofree char *folder = dup_folder (self);
  g_autofree char *prompt = rt_composer_dup_text (self->composer);
  g_autoptr (GPtrArray) images = NULL;
  RtTask *task;

  if (folder == NULL)
    {
      gtk_widget_grab_focus (GTK_WIDGET (self->folder));
      rt_fail (error, RT_ERROR_USAGE, _ ("Choose the folder that the agent should work in."));
      return NULL;
    }
  images = rt_composer_dup_images (self->composer, error);
  if (images == NULL)
    return NULL;
  task = rt_task_new (folder, prompt);
  task->images = g_steal_pointer (&images);
  task->model = g_strdup (rt_choices_get_value (self->model));
  task->mode = g_strdup (rt_choices_get_value (self->mode));
  return task;
}

static void
start (RtNewTask *self)
{
  g_autoptr (GError) error = NULL;

  if (!can_start (self))
    return;
  set_task (self, read_task (self, &error));
  if (self->task != NULL)
    launch (self);
  else
    fail (self, error);
}

static void
start_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start (RT_NEW_TASK (widget));
}

static void
folder_cb (RtNewTask *self)
{
  g_autofree char *folder = dup_folder (self);
  RtProject *project =
      folder ? rt_projects_lookup_path (rt_engine_get_projects (self->engine), folder) : NULL;
  const char *id = project != NULL ? rt_project_get_id (project) : NULL;
  g_autofree char *model = g_strdup (rt_choices_get_value (self->model));

  rt_workplace_set_folder (self->workplace, self->engine, folder);
  rt_composer_set_project_id (self->composer, id);
  if (id != NULL)
    rt_choices_offer_models (self->model, id, model);
}

static void
prompt_cb (RtNewTask *self)
{
  g_autofree char *prompt = rt_composer_dup_text (self->composer);

  rt_workplace_set_prompt (self->workplace, prompt);
  update_start (self);
}

static void
set_folder (GtkWidget *widget, const char *path)
{
  g_autofree char *shown = rt_path_abbreviate (path);
  g_autofree char *current = dup_folder (RT_NEW_TASK (widget));

  /* Setting it anew would drop the branches that were chosen in it. */
  if (g_strcmp0 (current, path) != 0)
    gtk_editable_set_text (RT_NEW_TASK (widget)->folder, shown);
}

static void
project_cb (GtkWidget *widget, const char *action, GVariant *path)
{
  set_folder (widget, g_variant_get_bytestring (path));
}

static void
browse_cb (GtkWidget *self)
{
  rt_pick (self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("Choose a Folder"), set_folder);
}

static void
offer_projects (RtNewTask *self)
{
  GListModel *projects = G_LIST_MODEL (rt_engine_get_projects (self->engine));
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < g_list_model_get_n_items (projects); i++)
    {
      g_autoptr (RtProject) project = g_list_model_get_item (projects, i);
      g_autofree char *path = rt_path_abbreviate (rt_project_get_path (project));
      g_autofree char *shown = rt_text_reveal_line (path);
      g_autoptr (GString) label = g_string_new (shown);
      g_autoptr (GMenuItem) item = NULL;

      /* A menu takes a single underscore for a mnemonic. */
      g_string_replace (label, "_", "__", 0);
      item = g_menu_item_new (label->str, NULL);
      g_menu_item_set_action_and_target (item, "task.project", "^ay",
                                         rt_project_get_path (project));
      g_menu_append_item (menu, item);
    }
  g_object_set (self->projects, "menu-model", menu, "visible",
                g_list_model_get_n_items (projects) > 0, NULL);
}

static RtAgent *
find_newest (GListModel *agents)
{
  RtAgent *newest = NULL;

  for (guint i = 0; i < g_list_model_get_n_items (agents); i++)
    {
      g_autoptr (RtAgent) agent = g_list_model_get_item (agents, i);

      if (newest == NULL || rt_agent_get_created (agent) > rt_agent_get_created (newest))
        newest = agent;
    }
  return newest;
}

static GtkWindow *
find_open_dialog (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *window = windows; window != NULL; window = window->next)
    if (RT_IS_NEW_TASK (window->data))
      return window->data;
  return NULL;
}

static GtkWindow *
dialog_new (GtkWidget *parent, RtEngine *engine, RtAgent *near)
{
  RtNewTask *self =
      g_object_new (RT_TYPE_NEW_TASK, "transient-for", gtk_widget_get_root (parent), NULL);
  RtSettings *settings = rt_engine_get_settings (engine);
  int height = gtk_widget_get_height (GTK_WIDGET (gtk_widget_get_root (parent)));

  self->engine = engine;
  rt_dialog_window_set_size (self, WIDTH, -1);
  if (height > FRAME_HEIGHT)
    g_object_set (self->form, "max-height", height - FRAME_HEIGHT, NULL);
  offer_projects (self);
  rt_choices_offer_models (self->model, NULL, rt_settings_get (settings, "claude.model"));
  rt_choices_offer_modes (self->mode, rt_settings_get (settings, "claude.mode"));
  near = near != NULL ? near : find_newest (G_LIST_MODEL (rt_engine_get_agents (engine)));
  if (near != NULL)
    set_folder (GTK_WIDGET (self), rt_agent_get_project_path (near));
  rt_composer_set_draft_key (self->composer, RT_NEW_TASK_DRAFT);
  g_signal_connect_swapped (self->composer, "changed", G_CALLBACK (prompt_cb), self);
  g_signal_connect_swapped (self->composer, "submit", G_CALLBACK (start), self);
  prompt_cb (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->composer));
  return GTK_WINDOW (self);
}

void
rt_new_task_present (GtkWidget *parent, RtEngine *engine, RtAgent *near)
{
  GtkWindow *open = find_open_dialog ();

  gtk_window_present (open != NULL ? open : dialog_new (parent, engine, near));
}

static void
rt_new_task_finalize (GObject *object)
{
  RtNewTask *self = RT_NEW_TASK (object);

  g_clear_pointer (&self->task, rt_task_free);
  g_object_unref (self->cancellable);
  G_OBJECT_CLASS (rt_new_task_parent_class)->finalize (object);
}

static void
rt_new_task_class_init (RtNewTaskClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_new_task_finalize;
  g_type_ensure (RT_TYPE_COMPOSER);
  g_type_ensure (RT_TYPE_FIT);
  g_type_ensure (RT_TYPE_WORKPLACE);
  gtk_widget_class_install_action (widget_class, "task.start", NULL, start_cb);
  gtk_widget_class_install_action (widget_class, "task.project", "ay", project_cb);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/new-task.ui");
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, form);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, problem);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, composer);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, folder);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, projects);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, workplace);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, model);
  gtk_widget_class_bind_template_child (widget_class, RtNewTask, mode);
  gtk_widget_class_bind_template_callback (widget_class, folder_cb);
  gtk_widget_class_bind_template_callback (widget_class, browse_cb);
}

static void
rt_new_task_init (RtNewTask *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (self, "unrealize", G_CALLBACK (g_cancellable_cancel),
                            self->cancellable);
}
