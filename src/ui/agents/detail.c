#include "ui/agents/detail.h"

#include "ui/agents/attention.h"
#include "ui/agents/format.h"
#include "ui/agents/rules.h"
#include "ui/agents/trust.h"
#include "ui/pages.h"
#include "ui/transcript/composer.h"
#include "ui/transcript/transcript-view.h"
#include "ui/widgets/toast.h"
#include "ui/worktrees/checkout-actions.h"
#include "ui/worktrees/setup-view.h"

#include <glib/gi18n.h>

struct _RtAgentDetail
{
  GtkBox parent_instance;
  RtEngine *engine;
  RtProjects *projects;
  RtCheckoutActions *checkout;
  RtAgent *agent;
  GtkWidget *header;
  GtkWidget *review;
  GtkWidget *archive;
  GMenu *overflow;
  GtkWidget *stop;
  RtTranscriptView *transcript;
  RtSetupView *setup;
  RtAttention *attention;
  RtComposer *composer;
  GtkLabel *facts;
  GtkLabel *context;
  GtkProgressBar *context_bar;
};

G_DEFINE_FINAL_TYPE (RtAgentDetail, rt_agent_detail, GTK_TYPE_BOX)

static void
update_facts (RtAgentDetail *self)
{
  const RtSession *session = rt_agent_get_session (self->agent);
  gboolean measured = session->context_window > 0 && session->context_used > 0;
  double used = measured ? (double) session->context_used / session->context_window : 0;
  g_autofree char *context = g_strdup_printf (_ ("%.0f%% of context"), MAX (1, 100 * used));
  g_autofree char *cost = rt_format_cost (self->agent);
  g_autofree char *key =
      session->key_source ? g_strdup_printf (_ ("Billed to %s"), session->key_source) : NULL;
  g_autoptr (GString) facts = g_string_new (NULL);

  rt_format_append (facts, session->model);
  rt_format_append (facts, cost);
  rt_format_append (facts, key);
  gtk_label_set_label (self->facts, facts->str);
  g_object_set (self->context, "label", context, "visible", measured, NULL);
  g_object_set (self->context_bar, "fraction", MIN (used, 1), "visible", measured, NULL);
}

static void
update_overflow (RtAgentDetail *self)
{
  g_menu_remove_all (self->overflow);
  if (self->agent == NULL || gtk_widget_get_visible (self->archive))
    return;
  g_menu_append (self->overflow, _ ("Review _Changes"), "agent.review");
  g_menu_append (self->overflow,
                 rt_agent_is_archived (self->agent) ? _ ("Un_archive") : _ ("_Archive"),
                 "agent.archive");
}

static void
update_archive (RtAgentDetail *self)
{
  gboolean archived = rt_agent_is_archived (self->agent);
  const char *label = archived ? _ ("Unarchive") : _ ("Archive");

  if (g_str_equal (label, gtk_widget_get_tooltip_text (self->archive)))
    return;
  g_object_set (self->archive, "tooltip-text", label, "icon-name",
                archived ? "edit-undo-symbolic" : "rt-archive-symbolic", NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->archive), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label, -1);
  update_overflow (self);
}

static void
update (RtAgentDetail *self)
{
  g_autofree char *place = rt_format_place (self->agent);

  g_object_set (self->header, "title", rt_agent_get_title (self->agent), "subtitle", place, NULL);
  update_archive (self);
  gtk_widget_set_visible (self->stop, rt_agent_is_live (self->agent));
  rt_attention_update (self->attention, self->engine, self->agent, GTK_WIDGET (self->composer));
  update_facts (self);
}

static void
announce (RtAgentDetail *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean shown = self->agent != NULL && gtk_widget_get_mapped (widget);

  g_action_group_change_action_state (
      G_ACTION_GROUP (gtk_widget_get_root (widget)), "shown-agent",
      g_variant_new_string (shown ? rt_agent_get_id (self->agent) : ""));
}

static void
stop_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  rt_agent_stop (RT_AGENT_DETAIL (widget)->agent);
}

static void
unarchive_cb (RtAgent *agent)
{
  rt_agent_set_archived (agent, FALSE);
}

static void
archive_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RtAgent *agent = RT_AGENT_DETAIL (widget)->agent;
  gboolean stops = rt_agent_is_live (agent);
  AdwToast *toast;

  rt_agent_set_archived (agent, !rt_agent_is_archived (agent));
  if (!rt_agent_is_archived (agent))
    return;
  toast = rt_toast (widget, "%s", stops ? _ ("Agent stopped and archived") : _ ("Agent archived"));
  adw_toast_set_button_label (toast, _ ("_Undo"));
  g_signal_connect_object (toast, "button-clicked", G_CALLBACK (unarchive_cb), agent,
                           G_CONNECT_SWAPPED);
}

static void
resume_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GError) error = NULL;

  if (!rt_agent_resume (RT_AGENT_DETAIL (widget)->agent, g_str_equal (action, "agent.fresh"),
                        &error))
    rt_show_error (widget, _ ("Cannot Resume"), error);
}

static void
trusted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (RtAgent) agent = user_data;
  g_autoptr (GError) error = NULL;

  if (!rt_trust_ask_finish (result, &error) || !rt_agent_resume (agent, FALSE, &error))
    rt_show_error (GTK_WIDGET (source), _ ("Cannot Resume"), error);
}

static void
trust_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RtAgentDetail *self = RT_AGENT_DETAIL (widget);

  rt_trust_ask_async (widget, self->projects, rt_agent_get_cwd (self->agent), trusted_cb,
                      g_object_ref (self->agent));
}

static void
rules_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RtAgentDetail *self = RT_AGENT_DETAIL (widget);

  rt_rules_present (widget, self->projects, rt_agent_get_project_path (self->agent));
}

static void
review_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (widget, "win.show-item", "(ss)", rt_worktrees_page.id,
                              rt_agent_get_id (RT_AGENT_DETAIL (widget)->agent));
}

static void
copy_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  RtAgent *agent = RT_AGENT_DETAIL (widget)->agent;

  rt_copy_text (widget, g_str_equal (action, "agent.copy-id") ? rt_agent_get_id (agent)
                                                              : rt_agent_get_cwd (agent));
}

RtAgentDetail *
rt_agent_detail_new (RtEngine *engine)
{
  RtAgentDetail *self = g_object_new (RT_TYPE_AGENT_DETAIL, NULL);

  self->engine = engine;
  self->checkout = rt_checkout_actions_new (engine, GTK_WIDGET (self), NULL, NULL);
  self->projects = rt_engine_get_projects (engine);
  return self;
}

void
rt_agent_detail_set_agent (RtAgentDetail *self, RtAgent *agent)
{
  if (self->agent == agent)
    return;
  if (self->agent != NULL)
    g_signal_handlers_disconnect_by_data (self->agent, self);
  self->agent = agent;
  g_signal_connect_object (agent, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  rt_transcript_view_set_agent (self->transcript, agent);
  rt_setup_view_set_agent (self->setup, self->engine, agent);
  rt_checkout_actions_set_checkout (self->checkout, rt_agent_get_cwd (agent), NULL);
  rt_composer_set_agent (self->composer, agent);
  update (self);
  update_overflow (self);
  announce (self);
}

void
rt_agent_detail_set_narrow (RtAgentDetail *self, gboolean narrow)
{
  gtk_widget_set_visible (self->review, !narrow);
  gtk_widget_set_visible (self->archive, !narrow);
  update_overflow (self);
}

void
rt_agent_detail_focus (RtAgentDetail *self)
{
  if (!rt_attention_focus (self->attention))
    gtk_widget_grab_focus (GTK_WIDGET (self->composer));
}

static void
rt_agent_detail_finalize (GObject *object)
{
  g_object_unref (RT_AGENT_DETAIL (object)->checkout);
  G_OBJECT_CLASS (rt_agent_detail_parent_class)->finalize (object);
}

static void
rt_agent_detail_class_init (RtAgentDetailClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rt_agent_detail_finalize;
  g_type_ensure (RT_TYPE_ATTENTION);
  g_type_ensure (RT_TYPE_SETUP_VIEW);
  g_type_ensure (RT_TYPE_COMPOSER);
  g_type_ensure (RT_TYPE_TRANSCRIPT_VIEW);
  gtk_widget_class_install_action (widget_class, "agent.stop", NULL, stop_cb);
  gtk_widget_class_install_action (widget_class, "agent.archive", NULL, archive_cb);
  gtk_widget_class_install_action (widget_class, "agent.resume", NULL, resume_cb);
  gtk_widget_class_install_action (widget_class, "agent.fresh", NULL, resume_cb);
  gtk_widget_class_install_action (widget_class, "agent.trust", NULL, trust_cb);
  gtk_widget_class_install_action (widget_class, "agent.rules", NULL, rules_cb);
  gtk_widget_class_install_action (widget_class, "agent.review", NULL, review_cb);
  gtk_widget_class_install_action (widget_class, "agent.copy-id", NULL, copy_cb);
  gtk_widget_class_install_action (widget_class, "agent.copy-folder", NULL, copy_cb);
  gtk_widget_class_set_template_from_resource (widget_class, RT_RESOURCES "/agents/detail.ui");
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, header);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, review);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, archive);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, overflow);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, stop);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, transcript);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, setup);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, attention);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, composer);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, facts);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, context);
  gtk_widget_class_bind_template_child (widget_class, RtAgentDetail, context_bar);
}

static void
rt_agent_detail_init (RtAgentDetail *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (self->composer, "submit", G_CALLBACK (rt_transcript_view_scroll_to_end),
                           self->transcript, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (announce), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (announce), NULL);
}
