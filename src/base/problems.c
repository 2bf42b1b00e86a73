#include "base/problems.h"

#include "base/object.h"

struct _RtProblems
{
  GObject parent_instance;
  GMutex mutex;
  GPtrArray *texts;
};

G_DEFINE_FINAL_TYPE (RtProblems, rt_problems, G_TYPE_OBJECT)

static guint reported_signal;

static void
rt_problems_class_init (RtProblemsClass *klass)
{
  reported_signal = rt_signal_new ("reported", RT_TYPE_PROBLEMS, G_TYPE_STRING);
}

static void
rt_problems_init (RtProblems *self)
{
  self->texts = g_ptr_array_new_with_free_func (g_free);
}

static gpointer
create (gpointer unused)
{
  return g_object_new (RT_TYPE_PROBLEMS, NULL);
}

RtProblems *
rt_problems_get_default (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, create, NULL);
}

static void
announce_cb (gpointer text)
{
  g_signal_emit (rt_problems_get_default (), reported_signal, 0, text);
}

void
rt_problem_report (const char *format, ...)
{
  RtProblems *self = rt_problems_get_default ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  if (g_ptr_array_find_with_equal_func (self->texts, text, g_str_equal, NULL))
    return;
  g_idle_add_once (announce_cb, text);
  g_ptr_array_add (self->texts, g_steal_pointer (&text));
}

GStrv
rt_problems_list (guint first)
{
  RtProblems *self = rt_problems_get_default ();
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  g_autoptr (GStrvBuilder) texts = g_strv_builder_new ();

  for (guint i = first; i < self->texts->len; i++)
    g_strv_builder_add (texts, self->texts->pdata[i]);
  return g_strv_builder_end (texts);
}
