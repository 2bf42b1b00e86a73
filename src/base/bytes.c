#include "base/bytes.h"

#define LARGE (4 << 20)

static gpointer
free_thread (gpointer data)
{
  g_free (data);
  return NULL;
}

static void
free_aside (gpointer data)
{
  g_thread_unref (g_thread_new ("free", free_thread, data));
}

GBytes *
rt_bytes_new_take (gpointer data, gsize size)
{
  return g_bytes_new_with_free_func (data, size, size < LARGE ? g_free : free_aside, data);
}

GBytes *
rt_bytes_take_line (char *text)
{
  gsize length = strlen (text);

  text[length] = '\n';
  return rt_bytes_new_take (text, length + 1);
}
