/* Reading from git. */
#include "base/error.h"
#include "budget/repo.h"

#include <glib/gi18n.h>

/* Keeps what is in memory at once small beside a large repo. */
#define BATCH 8192

RtOutput *
rt_budget_repo_run (RtBudgetRepo *self, RtCommand *command, GError **error)
{
  if (self->query->staged)
    rt_command_setenv (command, "GIT_INDEX_FILE", self->query->index);
  return rt_git_run (command, self->query->cancellable, error);
}

char *
rt_budget_repo_ask (RtBudgetRepo *self, RtCommand *command)
{
  g_autoptr (RtOutput) output = rt_budget_repo_run (self, command, NULL);

  if (output == NULL || output->out_length == 0)
    return NULL;
  return g_strndup (output->out, strcspn (output->out, " \n"));
}

/* An answer is the request and "missing", or a line that ends in a size and that many bytes. */
static const char *
read_answer (const char *at, const char *end, const char *request, const char **data, gsize *length)
{
  const char *line_end = memchr (at, '\n', end - at);
  const char *size = line_end != NULL ? memrchr (at, ' ', line_end - at) : NULL;

  *data = NULL;
  *length = 0;
  if (strncmp (at, request, strlen (request)) == 0
      && strncmp (at + strlen (request), " missing\n", strlen (" missing\n")) == 0)
    return at + strlen (request) + strlen (" missing\n");
  if (size == NULL)
    return NULL;
  if (!g_ascii_isdigit (size[1]))
    return line_end + 1;
  *length = g_ascii_strtoull (size + 1, NULL, 10);
  if (*length >= (gsize) (end - line_end - 1))
    return NULL;
  if (memmem (at, line_end - at, " blob ", strlen (" blob ")) != NULL)
    *data = line_end + 1;
  return line_end + *length + 2;
}

gboolean
rt_budget_repo_read_blobs (RtBudgetRepo *self, const char *stem, GPtrArray *names, RtBlobFunc func,
                           gpointer user_data, GError **error)
{
  for (guint first = 0; first < names->len; first += BATCH)
    {
      RtCommand *command = rt_git_new (self->top, "cat-file", "--batch", "--buffer", "-z",
                                       "--follow-symlinks", NULL);
      g_autoptr (GString) requests = g_string_new (NULL);
      g_autoptr (RtOutput) output = NULL;
      guint last = MIN (first + BATCH, names->len);
      const char *request;
      const char *at;

      for (guint i = first; i < last; i++)
        g_string_append_printf (requests, "%s%s%c", stem, (char *) names->pdata[i], '\0');
      command->input = g_bytes_new (requests->str, requests->len);
      if ((output = rt_budget_repo_run (self, command, error)) == NULL)
        return FALSE;
      request = requests->str;
      at = output->out;
      for (guint i = first; i < last; i++, request += strlen (request) + 1)
        {
          const char *data;
          gsize length;

          at = read_answer (at, output->out + output->out_length, request, &data, &length);
          if (at == NULL)
            return rt_fail (error, RT_ERROR_FAILED, _ ("git gave no answer for %s"), request);
          func (i, data, length, user_data);
        }
    }
  return TRUE;
}

static void
keep_bytes_cb (guint number, const char *data, gsize length, gpointer slot)
{
  if (data != NULL)
    *(GBytes **) slot = g_string_free_to_bytes (g_string_new_len (data, (gssize) length));
}

gboolean
rt_budget_repo_read_blob (RtBudgetRepo *self, const char *stem, const char *name, GBytes **bytes,
                          GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  g_ptr_array_add (names, (char *) name);
  *bytes = NULL;
  return rt_budget_repo_read_blobs (self, stem, names, keep_bytes_cb, bytes, error);
}

static void
keep_text_cb (guint number, const char *data, gsize length, gpointer texts)
{
  g_ptr_array_add (texts, g_strndup (data, length));
}

gboolean
rt_budget_repo_read_trusted (RtBudgetRepo *self, GPtrArray *paths, GError **error)
{
  g_autofree char *stem = g_strconcat (self->commit, ":", NULL);
  g_autoptr (GPtrArray) unknown = g_ptr_array_new ();
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; self->commit != NULL && i < paths->len; i++)
    if (!g_hash_table_contains (self->texts, paths->pdata[i]))
      g_ptr_array_add (unknown, paths->pdata[i]);
  if (!rt_budget_repo_read_blobs (self, stem, unknown, keep_text_cb, texts, error))
    return FALSE;
  for (guint i = 0; i < unknown->len; i++)
    g_hash_table_insert (self->texts, g_strdup (unknown->pdata[i]),
                         g_steal_pointer (&texts->pdata[i]));
  self->is_unsaved |= unknown->len > 0;
  return TRUE;
}
