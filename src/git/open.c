#include "git/open.h"

#include "base/error.h"
#include "base/paths.h"
#include "process/environment.h"
#include "process/launcher.h"

#include <glib/gi18n.h>

#define FOLDER_WORD "%f"

typedef struct
{
  const char *setting;
  const char *variable;
  const char *const *known; /* The desktop's own choice first. */
} Opener;

static const char *const terminals[] = {
  "xdg-terminal-exec",
  "ptyxis --new-window --working-directory %f",
  "kgx --working-directory %f",
  "gnome-terminal --working-directory %f",
  "konsole --workdir %f",
  "xfce4-terminal --working-directory %f",
  "x-terminal-emulator",
  "ghostty",
  "kitty",
  "alacritty",
  "foot",
  "xterm",
  NULL,
};
static const char *const editors[] = {
  "code", "codium", "cursor", "zed", "zeditor", "subl", "gnome-builder --project", "kate", NULL
};
static const char *const file_managers[] = { "xdg-open", "gio open", NULL };

static const Opener openers[] = {
  [RT_OPEN_TERMINAL] = { "open.terminal", "TERMINAL", terminals },
  [RT_OPEN_EDITOR] = { "open.editor", NULL, editors },
  [RT_OPEN_FILES] = { NULL, NULL, file_managers },
};

static char *
choose (RtSettings *settings, const Opener *opener, GError **error)
{
  const char *chosen = opener->setting != NULL ? rt_settings_get (settings, opener->setting) : NULL;
  g_autofree char *exported =
      opener->variable != NULL ? rt_environment_get (opener->variable) : NULL;

  if (chosen != NULL || (exported != NULL && *exported != '\0'))
    return g_strdup (chosen ?: exported);
  for (const char *const *line = opener->known; *line != NULL; line++)
    {
      g_autofree char *name = g_strndup (*line, strcspn (*line, " "));
      g_autofree char *program = rt_environment_find_program (name);

      if (program != NULL)
        return g_strdup (*line);
    }
  if (opener->setting != NULL)
    rt_fail (
        error, RT_ERROR_SETUP,
        _ ("No program for that was found. Name yours in Settings, or with “ratchet config set %s COMMAND”."),
        opener->setting);
  else
    rt_fail (error, RT_ERROR_SETUP, _ ("Opening a folder needs xdg-open, which is not installed"));
  return NULL;
}

gboolean
rt_open_folder (RtSettings *settings, const char *folder, RtOpenWith with, GError **error)
{
  g_autofree char *real = rt_path_resolve_folder (folder, error);
  g_autofree char *line = real != NULL ? choose (settings, &openers[with], error) : NULL;
  g_auto (GStrv) words = NULL;
  g_autoptr (RtCommand) command = NULL;
  g_autoptr (GSubprocess) process = NULL;

  if (line == NULL || !g_shell_parse_argv (line, NULL, &words, error))
    return FALSE;
  command = rt_command_new (real, words[0], NULL);
  for (guint i = 1; words[i] != NULL; i++)
    {
      g_autoptr (GString) word = g_string_new (words[i]);

      g_string_replace (word, FOLDER_WORD, real, 1);
      rt_command_add (command, word->str, NULL);
    }

  /* A terminal would take a bare word for the command to run. */
  if (with != RT_OPEN_TERMINAL && strstr (line, FOLDER_WORD) == NULL)
    rt_command_add (command, real, NULL);

  /* What the owner types there is the owner's. */
  rt_command_setenv (command, RT_TOKEN_VARIABLE, NULL);
  process = rt_launcher_spawn (
      command, G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, 0,
      error);
  return process != NULL;
}
