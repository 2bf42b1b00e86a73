#include "ui/widgets/badge.h"

#define FOLLOWING_KEY "rt-following"

GtkWidget *
rt_badge_new (void)
{
  return g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER, "css-classes",
                       (const char *[]){ "badge", "numeric", NULL }, NULL);
}

void
rt_badge_set_count (GtkWidget *badge, guint count)
{
  g_autofree char *text = g_strdup_printf ("%u", count);

  gtk_label_set_label (GTK_LABEL (badge), text);
  gtk_widget_set_visible (badge, count > 0);
}

typedef struct
{
  GtkWidget *badge;
  RtBadgeFunc update;
  gpointer source;
  guint idle_id;
} Following;

static void
following_free (gpointer data)
{
  g_clear_handle_id (&((Following *) data)->idle_id, g_source_remove);
  g_free (data);
}

static gboolean
update_cb (gpointer data)
{
  Following *following = data;

  following->idle_id = 0;
  following->update (following->badge, following->source);
  return G_SOURCE_REMOVE;
}

static void
changed_cb (GObject *badge)
{
  Following *following = g_object_get_data (badge, FOLLOWING_KEY);

  if (following->idle_id == 0)
    following->idle_id = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_cb, following, NULL);
}

void
rt_badge_follow (GtkWidget *badge, RtBadgeFunc update, gpointer source, const char *const *signals)
{
  g_object_set_data_full (G_OBJECT (badge), FOLLOWING_KEY,
                          g_memdup2 (&(Following){ badge, update, source }, sizeof (Following)),
                          following_free);
  for (guint i = 0; signals[i] != NULL; i++)
    g_signal_connect_object (source, signals[i], G_CALLBACK (changed_cb), badge, G_CONNECT_SWAPPED);
  update (badge, source);
}
