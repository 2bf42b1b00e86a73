#include "ui/worktrees/landing.h"

#include "allowance/agent-budget.h"
#include "base/text.h"
#include "ui/text/code-view.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *window; /* Weak, as is the observer. */
  GObject *observer;
  RtLandingFunc progress;
  RtWorktrees *worktrees;
  char *path;
  char *title;
  char *base;
  RtWorktreeRequest request;
  GtkTextBuffer *message;
  GtkCheckButton *leave_out;
} Landing;

/* A heading may name the branch and then the base. An action with no heading asks nothing. */
static const struct
{
  const char *heading, *body, *accept, *failure;
  gboolean has_message;
} wordings[] = {
  [RT_WORKTREE_COMMIT] = { N_ ("Commit All Changes?"),
                           N_ ("New files are included. Without a message, the commit takes the agent’s title."),
                           N_ ("C_ommit"), N_ ("Cannot Commit"), TRUE },
  [RT_WORKTREE_MERGE] = { N_ ("Merge “%s” Into “%s”?"),
                          N_ ("Its commits are kept as they are. The worktree stays until you remove it."),
                          N_ ("_Merge"), N_ ("Cannot Merge") },
  [RT_WORKTREE_SQUASH] = { N_ ("Squash “%s” Into “%s”?"),
                           N_ ("Its changes become one commit. Without a message, that takes the agent’s title."),
                           N_ ("_Squash"), N_ ("Cannot Squash"), TRUE },
  [RT_WORKTREE_UPDATE] = { .failure = N_ ("Cannot Update") },
  [RT_WORKTREE_PUSH] = { N_ ("Push “%s”?"), N_ ("It goes to the remote branch of the same name."),
                         N_ ("_Push"), N_ ("Cannot Push") },
  [RT_WORKTREE_PULL_REQUEST] = { N_ ("Open a Pull Request for “%s”?"),
                                 N_ ("The branch is pushed first. The first line of the message is the title; without a message, the commits supply it."),
                                 N_ ("_Open"), N_ ("Cannot Open a Pull Request"), TRUE },
  [RT_WORKTREE_HAND_OVER] = { .failure = N_ ("Cannot Hand It Over") },
  [RT_WORKTREE_REMOVE] = { N_ ("Remove “%s”?"),
                           N_ ("Its folder is deleted. If it holds work that exists nowhere else, you are asked again."),
                           N_ ("_Remove"), N_ ("Cannot Remove") },
};

static void run (Landing *self);

static void
landing_clear (gpointer data)
{
  Landing *self = data;

  g_clear_weak_pointer (&self->window);
  g_clear_weak_pointer (&self->observer);
  g_clear_object (&self->message);
  g_clear_object (&self->leave_out);
  g_free (self->path);
  g_free (self->title);
  g_free (self->base);
}

static void
landing_unref (gpointer self)
{
  g_rc_box_release_full (self, landing_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Landing, landing_unref)

static void
accepted_cb (GtkWidget *window, gpointer self)
{
  run (self);
}

static void
ask (Landing *self, const RtDialog *dialog)
{
  rt_dialog_show (self->window, dialog, accepted_cb, g_rc_box_acquire (self), landing_unref);
}

static void
report (Landing *self, gboolean running)
{
  if (self->observer != NULL)
    self->progress (self->observer, running);
}

static void
open_url_cb (AdwToast *toast, GtkWindow *window)
{
  gtk_show_uri (window, g_object_get_data (G_OBJECT (toast), "url"), GDK_CURRENT_TIME);
}

/* A report of several lines. An indented one is a command or a path, to be copied. */
static GtkWidget *
create_report (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  GtkBox *box = rt_column_new (9);

  for (guint i = 0; lines[i] != NULL; i++)
    if (*lines[i] == ' ')
      gtk_box_append (
          box, rt_code_view_new (_ ("To Copy"), g_strchug (lines[i]), NULL, RT_CODE_VIEW_ROWS));
    else
      rt_box_add_text (box, lines[i], NULL);
  return GTK_WIDGET (box);
}

static void
show_result (Landing *self, JsonObject *result)
{
  g_autofree char *summary = rt_text_reveal (rt_json_string (result, "summary"));
  const char *agent = rt_json_string (result, "agentId");
  const char *url = rt_json_string (result, "url");
  AdwToast *toast;

  if (rt_json_string (result, "savedRef") || rt_json_string (result, "savedFolder"))
    {
      RtDialog dialog = { .heading = _ ("Work Saved"), .extra = create_report (summary) };

      rt_dialog_show (self->window, &dialog, NULL, NULL, NULL);
      return;
    }
  toast = rt_toast (self->window, "%s", summary);
  if (agent != NULL)
    rt_toast_offer_agent (toast, agent);
  else if (url != NULL && toast != NULL)
    {
      adw_toast_set_button_label (toast, _ ("_Open"));
      g_object_set_data_full (G_OBJECT (toast), "url", g_strdup (url), g_free);
      g_signal_connect_object (toast, "button-clicked", G_CALLBACK (open_url_cb), self->window, 0);
    }
}

static GtkWidget *
create_leave_out (Landing *self)
{
  GtkWidget *check = gtk_check_button_new_with_mnemonic (_ ("_Leave the uncommitted files out"));

  gtk_widget_set_halign (check, GTK_ALIGN_CENTER);
  g_clear_object (&self->leave_out);
  self->leave_out = GTK_CHECK_BUTTON (g_object_ref_sink (check));
  return check;
}

static void
offer_way_out (Landing *self, const GError *error)
{
  g_autofree char *body = rt_text_reveal (error->message);
  RtDialog dialog = { .body = body };

  switch ((RtGitError) error->code)
    {
    case RT_GIT_ERROR_CONFLICT:
      dialog.heading = _ ("The Changes Conflict");
      dialog.accept = _ ("_Hand to Agent");
      self->request = (RtWorktreeRequest){ .action = RT_WORKTREE_HAND_OVER };
      break;
    case RT_GIT_ERROR_UNCOMMITTED:
      dialog.heading = _ ("Commit First?");
      dialog.accept = _ ("C_ontinue");
      if (self->request.action != RT_WORKTREE_UPDATE)
        dialog.extra = create_leave_out (self);
      self->request.commit = TRUE;
      break;
    case RT_GIT_ERROR_UNSAVED:
      dialog.heading = _ ("Remove Anyway?");
      dialog.accept = _ ("_Save and Remove");
      dialog.body = NULL;
      dialog.extra = create_report (body);
      dialog.destructive = TRUE;
      self->request.force = TRUE;
      break;
    }
  ask (self, &dialog);
}

static GtkWidget *
create_message_field (Landing *self)
{
  const char *classes[] = { "card", "message-field", NULL };
  GtkBox *column = rt_column_new (6);
  GtkWidget *view;

  if (self->message == NULL)
    self->message = gtk_text_buffer_new (NULL);
  view = g_object_new (GTK_TYPE_TEXT_VIEW, "buffer", self->message, "accepts-tab", FALSE,
                       "wrap-mode", GTK_WRAP_WORD_CHAR, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Message"), -1);
  rt_box_add_text (column, _ ("Message"), "heading");
  gtk_box_append (column, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view,
                                        "min-content-height", 96, "css-classes", classes, NULL));
  return GTK_WIDGET (column);
}

/* A message that the owner wrote is offered again, so that a failing hook does not lose it. */
static void
show_failure (Landing *self, const GError *error)
{
  RtWorktreeAction action = self->request.action;
  g_autofree char *body = rt_text_reveal (error->message);
  RtDialog dialog = { .heading = _ (wordings[action].failure), .body = body };

  if (wordings[action].has_message && gtk_text_buffer_get_char_count (self->message) > 0)
    {
      dialog.extra = create_message_field (self);
      dialog.accept = _ (wordings[action].accept);
    }
  ask (self, &dialog);
}

static void
acted_cb (GObject *source, GAsyncResult *async, gpointer data)
{
  g_autoptr (Landing) self = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonObject) result = rt_worktrees_act_finish (async, &error);

  if (self->window == NULL)
    return;
  report (self, FALSE);
  if (result != NULL)
    show_result (self, result);
  else if (error->domain == RT_GIT_ERROR)
    offer_way_out (self, error);
  else
    show_failure (self, error);
}

static void
run (Landing *self)
{
  RtWorktreeRequest request = self->request;
  g_autofree char *message = NULL;

  if (self->message != NULL)
    g_object_get (self->message, "text", &message, NULL);
  request.message = rt_text_is_blank (message) ? NULL : message;
  if (request.commit && self->leave_out != NULL && gtk_check_button_get_active (self->leave_out))
    {
      request.commit = FALSE;
      request.force = TRUE;
    }
  report (self, TRUE);
  rt_worktrees_act_async (self->worktrees, self->path, &request, acted_cb, g_rc_box_acquire (self));
}

/* Work that is over its budget can be merged, but not unawares. */
static char *
dup_body (Landing *self)
{
  RtWorktreeAction action = self->request.action;
  g_autoptr (GPtrArray) agents = rt_worktrees_list_agents (self->worktrees, self->path);
  g_autofree char *budget = NULL;

  if (agents->len > 0 && (action == RT_WORKTREE_MERGE || action == RT_WORKTREE_SQUASH))
    budget = rt_agent_budget_dup_line (agents->pdata[0]);
  return g_strjoin ("\n\n", _ (wordings[action].body), budget, NULL);
}

static void
confirm (Landing *self)
{
  g_autofree char *body = dup_body (self);
  RtWorktreeAction action = self->request.action;
  g_autofree char *heading =
      g_strdup_printf (_ (wordings[action].heading), self->title, self->base);

  ask (self, &(RtDialog){
                 .heading = heading,
                 .body = body,
                 .extra = wordings[action].has_message ? create_message_field (self) : NULL,
                 .accept = _ (wordings[action].accept),
                 .destructive = action == RT_WORKTREE_REMOVE,
             });
}

void
rt_landing_begin (GtkWidget *widget, RtWorktrees *worktrees, const char *path, RtWorktree *worktree,
                  RtWorktreeAction action, RtLandingFunc progress, GObject *observer)
{
  g_autoptr (Landing) self = g_rc_box_new0 (Landing);

  g_set_weak_pointer (&self->window, GTK_WIDGET (gtk_widget_get_root (widget)));
  g_set_weak_pointer (&self->observer, observer);
  self->progress = progress;
  self->worktrees = worktrees;
  self->path = g_strdup (path);
  self->request.action = action;
  if (worktree != NULL)
    {
      self->title = rt_worktree_dup_title (worktree);
      self->base = rt_text_reveal_line (rt_worktree_get_info (worktree)->base);
    }
  if (wordings[action].heading != NULL)
    confirm (self);
  else
    run (self);
}

void
rt_toast_offer_agent (AdwToast *toast, const char *id)
{
  if (toast != NULL)
    g_object_set (toast, "button-label", _ ("_Show Agent"), "action-name", "win.show-agent",
                  "action-target", g_variant_new_string (id), NULL);
}
