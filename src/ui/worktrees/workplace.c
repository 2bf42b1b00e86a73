#include "ui/worktrees/workplace.h"

#include "base/error.h"
#include "base/text.h"
#include "git/conversations.h"
#include "git/start.h"
#include "ui/agents/format.h"
#include "ui/widgets/choice-row.h"

#include <glib/gi18n.h>

typedef enum
{
  NEW_WORKTREE,
  EXISTING,
  FOLDER,
  CONVERSATION,
  N_KINDS
} Kind;

static const char *const kind_titles[] = {
  [NEW_WORKTREE] = N_ ("New Worktree"),
  [EXISTING] = N_ ("Existing Branch"),
  [FOLDER] = N_ ("The Folder Itself"),
  [CONVERSATION] = N_ ("Earlier Conversation"),
};

struct _RtWorkplace
{
  AdwBin parent_instance;
  RtEngine *engine;
  char *folder;
  GCancellable *cancellable;
  gboolean listing;
  GTask *waiting; /* A start that came before the branches did. */
  char *suggestion;
  char *no_worktree; /* Why the folder can have none. */
  Kind offered[N_KINDS];
  AdwComboRow *kind;
  GtkStringList *kinds;
  GtkEditable *branch;
  AdwComboRow *base;
  AdwComboRow *existing;
  AdwComboRow *conversation;
};

G_DEFINE_FINAL_TYPE (RtWorkplace, rt_workplace, ADW_TYPE_BIN)

static Kind
get_kind (RtWorkplace *self)
{
  guint selected = adw_combo_row_get_selected (self->kind);

  return selected < N_KINDS ? self->offered[selected] : FOLDER;
}

static void
kind_cb (RtWorkplace *self)
{
  Kind kind = get_kind (self);
  const char *hint = kind == CONVERSATION ? _ ("One that you began in a terminal")
                     : kind != FOLDER     ? _ ("A checkout of its own")
                     : self->no_worktree  ? self->no_worktree
                                          : _ ("Beside your own changes");

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->kind), hint);
  gtk_widget_set_visible (GTK_WIDGET (self->branch), kind == NEW_WORKTREE);
  gtk_widget_set_visible (GTK_WIDGET (self->base), kind == NEW_WORKTREE);
  gtk_widget_set_visible (GTK_WIDGET (self->existing), kind == EXISTING);
  gtk_widget_set_visible (GTK_WIDGET (self->conversation), kind == CONVERSATION);
}

static void
offer (RtWorkplace *self, Kind kind)
{
  self->offered[g_list_model_get_n_items (G_LIST_MODEL (self->kinds))] = kind;
  gtk_string_list_append (self->kinds, _ (kind_titles[kind]));
}

static char *
dup_name (JsonObject *branch)
{
  return g_strdup (rt_json_string (branch, "name"));
}

static char *
dup_free_name (JsonObject *branch)
{
  return rt_json_bool (branch, "inMainCheckout") ? NULL : dup_name (branch);
}

static char *
dup_branch_detail (JsonObject *branch)
{
  gboolean has_worktree =
      rt_json_string (branch, "worktree") && !rt_json_bool (branch, "inMainCheckout");

  return has_worktree ? g_strdup (_ ("Has a worktree")) : NULL;
}

static char *
dup_title (JsonObject *conversation)
{
  return g_strdup (rt_json_string (conversation, "title"));
}

static char *
dup_conversation_detail (JsonObject *conversation)
{
  g_autofree char *when = rt_format_time (rt_json_int (conversation, "updatedAt"));

  return g_strjoin (" · ", when, rt_json_string (conversation, "branch"), NULL);
}

static void
finish_start (GTask *start, RtAgent *agent, GError *error)
{
  if (agent != NULL)
    g_task_return_pointer (start, agent, g_object_unref);
  else
    g_task_return_error (start, error);
  g_object_unref (start);
}

static void
started_cb (GObject *agents, GAsyncResult *result, gpointer start)
{
  GError *error = NULL;
  RtAgent *agent = rt_agents_start_finish (RT_AGENTS (agents), result, &error);

  finish_start (start, agent, error);
}

static void
started_in_worktree_cb (GObject *source, GAsyncResult *result, gpointer start)
{
  GError *error = NULL;
  RtAgent *agent = rt_worktrees_start_finish (result, &error);

  finish_start (start, agent, error);
}

/* Takes `start`. */
static void
begin (RtWorkplace *self, GTask *start)
{
  RtTask *task = g_task_get_task_data (start);
  GCancellable *cancellable = g_task_get_cancellable (start);
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->branch)));
  JsonObject *conversation = rt_choice_row_get_chosen (self->conversation);
  RtWorktreeChoice choice = { 0 };
  Kind kind = get_kind (self);

  if (kind == NEW_WORKTREE)
    {
      choice.branch = g_strcmp0 (typed, self->suggestion) != 0 ? typed : NULL;
      choice.base = rt_json_string (rt_choice_row_get_chosen (self->base), "name");
    }
  else if (kind == EXISTING)
    choice.branch = rt_json_string (rt_choice_row_get_chosen (self->existing), "name");
  else if (kind == CONVERSATION)
    {
      rt_text_set (&task->folder, rt_json_string (conversation, "cwd"));
      rt_text_set (&task->conversation, rt_json_string (conversation, "id"));
    }

  if (kind == NEW_WORKTREE || kind == EXISTING)
    rt_worktrees_start_async (rt_engine_get_worktrees (self->engine), task, &choice, cancellable,
                              started_in_worktree_cb, start);
  else
    rt_agents_start_async (rt_engine_get_agents (self->engine), task, cancellable, started_cb,
                           start);
}

static void
conversations_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (JsonArray) conversations = rt_conversations_list_finish (result, NULL);
  RtWorkplace *self = data;

  if (rt_json_length (conversations) == 0)
    return;
  rt_choice_row_fill (self->conversation, conversations, dup_title, dup_conversation_detail);
  offer (self, CONVERSATION);
}

static void
branches_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonArray) branches = rt_branches_list_finish (result, &error);
  RtWorkplace *self = data;

  if (rt_error_is_cancelled (error))
    return;
  g_free (self->no_worktree);
  self->no_worktree = error != NULL ? rt_text_reveal (error->message) : NULL;
  rt_choice_row_fill (self->base, branches, dup_name, dup_branch_detail);
  rt_choice_row_fill (self->existing, branches, dup_free_name, dup_branch_detail);
  for (guint i = 0; i < rt_json_length (branches); i++)
    if (rt_json_bool (rt_json_object_at (branches, i), "isBase"))
      adw_combo_row_set_selected (self->base, i);

  gtk_string_list_splice (self->kinds, 0, g_list_model_get_n_items (G_LIST_MODEL (self->kinds)),
                          NULL);
  if (branches != NULL)
    offer (self, NEW_WORKTREE);
  if (rt_choice_row_get_chosen (self->existing) != NULL)
    offer (self, EXISTING);
  offer (self, FOLDER);
  kind_cb (self);
  gtk_widget_set_sensitive (GTK_WIDGET (self), TRUE);
  self->listing = FALSE;
  if (self->waiting != NULL)
    begin (self, g_steal_pointer (&self->waiting));
  rt_conversations_list_async (rt_engine_get_agents (self->engine), self->folder, self->cancellable,
                               conversations_cb, self);
}

static void
stop_listing (RtWorkplace *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  if (self->waiting != NULL)
    finish_start (g_steal_pointer (&self->waiting), NULL,
                  g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, ""));
}

static void
rt_workplace_dispose (GObject *object)
{
  RtWorkplace *self = RT_WORKPLACE (object);

  stop_listing (self);
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->suggestion, g_free);
  g_clear_pointer (&self->no_worktree, g_free);
  G_OBJECT_CLASS (rt_workplace_parent_class)->dispose (object);
}

static void
rt_workplace_class_init (RtWorkplaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rt_workplace_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RT_RESOURCES "/worktrees/workplace.ui");
  gtk_widget_class_bind_template_child (widget_class, RtWorkplace, kind);
  gtk_widget_class_bind_template_child (widget_class, RtWorkplace, kinds);
  gtk_widget_class_bind_template_child (widget_class, RtWorkplace, branch);
  gtk_widget_class_bind_template_child (widget_class, RtWorkplace, base);
  gtk_widget_class_bind_template_child (widget_class, RtWorkplace, existing);
  gtk_widget_class_bind_template_child (widget_class, RtWorkplace, conversation);
  gtk_widget_class_bind_template_callback (widget_class, kind_cb);
}

static void
rt_workplace_init (RtWorkplace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rt_choice_row_prepare (self->kind);
  self->suggestion = g_strdup ("");
  offer (self, NEW_WORKTREE);
}

void
rt_workplace_set_folder (RtWorkplace *self, RtEngine *engine, const char *folder)
{
  self->engine = engine;
  gtk_widget_set_visible (GTK_WIDGET (self), folder != NULL);
  if (!rt_text_set (&self->folder, folder))
    return;
  stop_listing (self);
  self->listing = folder != NULL;
  gtk_widget_set_sensitive (GTK_WIDGET (self), FALSE);
  if (folder == NULL)
    return;
  self->cancellable = g_cancellable_new ();
  rt_branches_list_async (folder, self->cancellable, branches_cb, self);
}

void
rt_workplace_set_prompt (RtWorkplace *self, const char *prompt)
{
  g_autoptr (RtTask) task = rt_task_new ("", prompt);
  g_autofree char *name = rt_task_dup_name (task);
  gboolean untouched = g_str_equal (gtk_editable_get_text (self->branch), self->suggestion);

  if (!untouched)
    return;
  g_free (self->suggestion);
  self->suggestion = rt_text_is_blank (prompt) ? g_strdup ("") : rt_branch_name_suggest (name);
  gtk_editable_set_text (self->branch, self->suggestion);
}

void
rt_workplace_start_async (RtWorkplace *self, const RtTask *task, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *start = g_task_new (NULL, cancellable, callback, user_data);

  g_return_if_fail (self->waiting == NULL);

  g_task_set_task_data (start, rt_task_copy (task), (GDestroyNotify) rt_task_free);
  if (self->listing)
    self->waiting = start;
  else
    begin (self, start);
}

RtAgent *
rt_workplace_start_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
