#include "ui/budget/edits.h"

#include "allowance/overview.h"
#include "base/text.h"
#include "budget/format.h"
#include "ui/pages.h"
#include "ui/widgets/box.h"
#include "ui/widgets/dialog.h"
#include "ui/widgets/fit.h"
#include "ui/widgets/toast.h"

#include <glib/gi18n.h>

/* Reference-counted: the dialog and the work each hold it. */
typedef struct
{
  GtkWidget *parent;
  char *folder;
  char *target;
  GtkBuilder *forms;
  RtBudgetChangedFunc changed;
} Offer;

static Offer *
offer_new (GtkWidget *parent, const char *folder, RtBudgetChangedFunc changed)
{
  Offer *self = g_rc_box_new0 (Offer);

  g_set_weak_pointer (&self->parent, parent);
  self->folder = g_strdup (folder);
  self->forms = gtk_builder_new_from_resource (RT_RESOURCES "/budget/forms.ui");
  self->changed = changed;
  return self;
}

static void
offer_clear (gpointer data)
{
  Offer *self = data;

  g_clear_weak_pointer (&self->parent);
  g_free (self->folder);
  g_free (self->target);
  g_object_unref (self->forms);
}

static void
offer_unref (gpointer self)
{
  g_rc_box_release_full (self, offer_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Offer, offer_unref)

static gpointer
field (Offer *self, const char *id)
{
  return gtk_builder_get_object (self->forms, id);
}

/* With what was typed a moment ago. */
static gint64
read_number (Offer *self, const char *id)
{
  gtk_spin_button_update (field (self, id));
  return gtk_spin_button_get_value_as_int (field (self, id));
}

/* NULL if it failed, which has been shown, or if nobody is looking any more. */
static char *
finish (Offer *self, GAsyncResult *result)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = rt_budget_edit_finish (result, &error);

  if (self->parent == NULL || gtk_widget_get_root (self->parent) == NULL)
    return NULL;
  if (text == NULL)
    rt_show_error (self->parent, _ ("Cannot Change the Budget"), error);
  return g_steal_pointer (&text);
}

static void
edited_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Offer) self = data;
  g_autofree char *text = finish (self, result);

  if (text == NULL)
    return;
  rt_toast (self->parent, "%s", text);
  self->changed (self->parent);
}

static void
edit (Offer *self, const RtBudgetEdit *what)
{
  rt_budget_edit_async (self->folder, what, edited_cb, g_rc_box_acquire (self));
}

static void
set_up_cb (GtkWidget *parent, gpointer self)
{
  edit (self, &(RtBudgetEdit){ RT_BUDGET_SET_UP, read_number (self, "file_lines"),
                               read_number (self, "slack") });
}

void
rt_budget_offer_set_up (GtkWidget *parent, const char *folder, RtBudgetChangedFunc changed)
{
  Offer *self = offer_new (parent, folder, changed);
  RtDialog dialog = {
    _ ("Set Up a Size Budget?"),
    _ ("Today’s size, plus the room to grow, becomes the limit in .ratchet.json. Files that are already too long may not grow. The size-budget plugin holds agents to it."),
    field (self, "set_up"),
    _ ("_Set Up"),
  };

  rt_dialog_show (parent, &dialog, set_up_cb, self, offer_unref);
}

static void
grant_cb (GtkWidget *parent, gpointer data)
{
  Offer *self = data;

  edit (self, &(RtBudgetEdit){ RT_BUDGET_GRANT, read_number (self, "lines"), 0, self->target,
                               gtk_editable_get_text (field (self, "reason")) });
}

static void
reason_changed_cb (GtkEditable *reason, AdwMessageDialog *dialog)
{
  adw_message_dialog_set_response_enabled (dialog, "accept",
                                           !rt_text_is_blank (gtk_editable_get_text (reason)));
}

void
rt_budget_offer_grant (GtkWidget *parent, const char *folder, const char *target, gint64 needed,
                       RtBudgetChangedFunc changed)
{
  Offer *self = offer_new (parent, folder, changed);
  g_autofree char *name = rt_budget_target_describe (target);
  g_autofree char *body = g_strdup_printf (
      _ ("This raises the limit of %s, and logs that with your name and reason."), name);
  RtDialog content = { _ ("Grant More Lines?"), body, field (self, "grant"), _ ("_Grant") };
  GtkWindow *dialog = rt_dialog_show (parent, &content, grant_cb, self, offer_unref);

  self->target = g_strdup (target);
  if (needed > 0)
    gtk_spin_button_set_value (field (self, "lines"), (double) needed);
  g_signal_connect_object (field (self, "reason"), "changed", G_CALLBACK (reason_changed_cb),
                           dialog, G_CONNECT_DEFAULT);
  reason_changed_cb (field (self, "reason"), ADW_MESSAGE_DIALOG (dialog));
}

static void
tighten_cb (GtkWidget *parent, gpointer self)
{
  edit (self, &(RtBudgetEdit){ RT_BUDGET_TIGHTEN });
}

static void
previewed_cb (GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr (Offer) self = data;
  g_autofree char *changes = finish (self, result);
  RtDialog dialog = { _ ("Tighten the Budget?"),
                      _ ("These limits come down to today’s size. Only a grant raises them again."),
                      NULL, _ ("_Tighten") };
  GtkBox *list;

  if (changes == NULL)
    return;
  if (*changes == '\0')
    {
      rt_toast (self->parent, "%s", _ ("There is nothing to tighten"));
      return;
    }
  list = rt_column_new (0);
  rt_box_add_text (list, g_strchomp (changes), "verbatim");
  dialog.extra = rt_fit_new (GTK_WIDGET (list), RT_DIALOG_EXTRA_HEIGHT);
  rt_dialog_show (self->parent, &dialog, tighten_cb, g_rc_box_acquire (self), offer_unref);
}

void
rt_budget_offer_tighten (GtkWidget *parent, const char *folder, RtBudgetChangedFunc changed)
{
  rt_budget_edit_async (folder, &(RtBudgetEdit){ RT_BUDGET_PREVIEW_TIGHTEN }, previewed_cb,
                        offer_new (parent, folder, changed));
}
