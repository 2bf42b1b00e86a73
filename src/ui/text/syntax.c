#include "ui/text/syntax.h"

#include "base/paths.h"

#include <adwaita.h>

#define HINT_KEY "rt-language-hint"

static GtkSourceLanguageManager *languages;

/* An empty buffer for each language in use, without which its rules would be parsed over again. */
static GHashTable *loaded;

/* The buffers that wait for `languages`, or for their own language's rules. */
static GQueue waiting;

static void
set_scheme_cb (GtkSourceBuffer *buffer)
{
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());

  gtk_source_buffer_set_style_scheme (buffer, gtk_source_style_scheme_manager_get_scheme (
                                                  gtk_source_style_scheme_manager_get_default (),
                                                  dark ? "Adwaita-dark" : "Adwaita"));
}

GtkSourceBuffer *
rt_syntax_buffer_new (void)
{
  GtkSourceBuffer *buffer;

  gtk_source_init ();
  buffer = g_object_new (GTK_SOURCE_TYPE_BUFFER, "enable-undo", FALSE,
                         "highlight-matching-brackets", FALSE, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (set_scheme_cb), buffer, G_CONNECT_SWAPPED);
  set_scheme_cb (buffer);
  return buffer;
}

static GtkSourceLanguage *
find_language (const char *hint)
{
  static const char *const aliases[][2] = {
    { "bash", "sh" }, { "shell", "sh" }, { "zsh", "sh" }, { "javascript", "js" }, { "python", "py" }
  };
  g_autofree char *file = NULL;
  GtkSourceLanguage *language;

  for (guint i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (g_str_equal (hint, aliases[i][0]))
      hint = aliases[i][1];
  file = g_strconcat ("file.", hint, NULL);
  language = gtk_source_language_manager_get_language (languages, hint);
  if (language == NULL)
    language = gtk_source_language_manager_guess_language (languages, hint, NULL);
  return language != NULL ? language
                          : gtk_source_language_manager_guess_language (languages, file, NULL);
}

/* GtkSourceView checks each definition against the first schema on its path, and for TypeScript or
 * Markdown that would stall the window. Ours lets anything pass, so only the system's definitions
 * are used, and not the hand-made ones that the check is for. */
static GtkSourceLanguageManager *
new_manager (void)
{
  GtkSourceLanguageManager *manager = gtk_source_language_manager_new ();
  const char *const *usual = gtk_source_language_manager_get_search_path (manager);
  g_autofree char *hand_made = g_build_filename (g_get_user_data_dir (), "gtksourceview-5", NULL);
  g_autofree char *schema = rt_data_path ("syntax");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) path = NULL;

  g_strv_builder_add (builder, schema);
  for (guint i = 0; usual[i] != NULL; i++)
    if (!rt_path_is_within (usual[i], hand_made))
      g_strv_builder_add (builder, usual[i]);
  path = g_strv_builder_end (builder);
  gtk_source_language_manager_set_search_path (manager, (const char *const *) path);
  return manager;
}

/* It opens a file for each language, and is this thread's alone until then. */
static void
list_languages_thread (GTask *task, gpointer manager, gpointer data, GCancellable *cancellable)
{
  gtk_source_language_manager_get_language_ids (manager);
  g_task_return_boolean (task, TRUE);
}

/* Parsing a language takes longer than a frame, so it is done between frames, one at a time. */
static gboolean
serve_cb (gpointer unused)
{
  g_autoptr (GtkSourceBuffer) buffer = g_queue_pop_head (&waiting);
  GtkSourceLanguage *language = find_language (g_object_get_data (G_OBJECT (buffer), HINT_KEY));

  if (language != NULL && !g_hash_table_contains (loaded, language))
    g_hash_table_insert (loaded, language, gtk_source_buffer_new_with_language (language));
  gtk_source_buffer_set_language (buffer, language);
  return !g_queue_is_empty (&waiting);
}

static void
listed_cb (GObject *manager, GAsyncResult *result, gpointer user_data)
{
  languages = GTK_SOURCE_LANGUAGE_MANAGER (manager);
  g_idle_add (serve_cb, NULL);
}

void
rt_syntax_set_language (GtkSourceBuffer *buffer, const char *hint)
{
  GtkSourceLanguage *language;

  if (hint == NULL || *hint == '\0')
    return;
  if (loaded == NULL)
    {
      g_autoptr (GTask) task = g_task_new (new_manager (), NULL, listed_cb, NULL);

      loaded = g_hash_table_new (NULL, NULL);
      g_task_run_in_thread (task, list_languages_thread);
    }
  g_object_set_data_full (G_OBJECT (buffer), HINT_KEY, g_strdup (hint), g_free);
  language = languages != NULL ? find_language (hint) : NULL;
  if (languages != NULL && (language == NULL || g_hash_table_contains (loaded, language)))
    {
      gtk_source_buffer_set_language (buffer, language);
      return;
    }
  if (languages != NULL && g_queue_is_empty (&waiting))
    g_idle_add (serve_cb, NULL);
  g_queue_push_tail (&waiting, g_object_ref (buffer));
}
