/* A CodeWork plugin's status line. Its code runs beside each agent, not here: see launch.c. */
#include "base/text.h"
#include "plugins/codework/private.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE (RtCodeworkPart, rt_codework_part, RT, CODEWORK_PART, RtPart)

struct _RtCodeworkPart
{
  RtPart parent_instance;
  GError *problem;
};

G_DEFINE_FINAL_TYPE (RtCodeworkPart, rt_codework_part, RT_TYPE_PART)

static gboolean
is_wanted (const RtManifest *manifest)
{
  return manifest->snapshot != NULL;
}

static void
stop (RtPart *part)
{
  g_clear_error (&RT_CODEWORK_PART (part)->problem);
}

static void
update (RtPart *part)
{
  RtCodeworkPart *self = RT_CODEWORK_PART (part);
  gboolean had_problem = self->problem != NULL;

  stop (part);
  g_free (rt_codework_find_node (&self->problem));
  if (had_problem != (self->problem != NULL))
    rt_plugin_changed (rt_part_get_plugin (part));
}

static char *
dup_status (RtPart *part, gboolean *is_problem)
{
  RtCodeworkPart *self = RT_CODEWORK_PART (part);
  const char *project =
      rt_json_string (rt_declared_get (rt_part_get_plugin (part)->manifest), "projectName");
  g_autofree char *shown = rt_text_summarize (project, 40);

  *is_problem = self->problem != NULL;
  if (*is_problem)
    return g_strdup (self->problem->message);
  return project != NULL ? g_strdup_printf (_ ("On in %s"), shown) : NULL;
}

static void
rt_codework_part_class_init (RtCodeworkPartClass *klass)
{
  RtPartClass *part = RT_PART_CLASS (klass);

  part->is_wanted = is_wanted;
  part->update = update;
  part->stop = stop;
  part->dup_status = dup_status;
}

static void
rt_codework_part_init (RtCodeworkPart *self)
{
}
