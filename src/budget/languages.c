#include "budget/languages.h"

#include <stdlib.h>

void
rt_extension_init (RtExtension *self, const char *path)
{
  const char *slash = strrchr (path, '/');
  const char *name = slash != NULL ? slash + 1 : path;
  const char *dot = strrchr (name + strspn (name, "."), '.');
  gboolean is_ascii = TRUE;

  g_strlcpy (self->text, dot != NULL ? dot : "", sizeof self->text);
  for (char *at = self->text; *at != '\0'; at++)
    {
      is_ascii &= (guchar) *at < 0x80;
      *at = g_ascii_tolower (*at);
    }
  if (!is_ascii && g_utf8_validate (self->text, -1, NULL))
    {
      g_autofree char *lower = g_utf8_strdown (self->text, -1);

      g_strlcpy (self->text, lower, sizeof self->text);
    }
}

gboolean
rt_extension_is_code (const char *extension)
{
  /* Sorted. */
  static const char known[][8] = {
    ".astro", ".bash",  ".c",     ".cc",     ".cjs", ".clj", ".cljs",   ".cpp",   ".cr",  ".cs",
    ".cts",   ".cu",    ".cxx",   ".dart",   ".elm", ".erl", ".ex",     ".exs",   ".f90", ".fish",
    ".fs",    ".gleam", ".go",    ".groovy", ".h",   ".hh",  ".hpp",    ".hs",    ".hxx", ".java",
    ".jl",    ".js",    ".jsx",   ".kt",     ".kts", ".lua", ".m",      ".mjs",   ".ml",  ".mm",
    ".mts",   ".nim",   ".php",   ".pl",     ".pm",  ".ps1", ".py",     ".pyi",   ".pyx", ".r",
    ".rb",    ".rs",    ".scala", ".sh",     ".sol", ".sql", ".svelte", ".swift", ".tcl", ".ts",
    ".tsx",   ".vala",  ".vue",   ".zig",    ".zsh",
  };

  return bsearch (extension, known, G_N_ELEMENTS (known), sizeof *known, (GCompareFunc) strcmp)
         != NULL;
}

gboolean
rt_path_is_code (const char *path)
{
  RtExtension extension;

  rt_extension_init (&extension, path);
  return rt_extension_is_code (extension.text);
}

gboolean
rt_folder_is_generated (const char *name)
{
  static const char *const names[] = { "node_modules", "venv",   "env",    "__pycache__", "dist",
                                       "build",        "target", "vendor", NULL };

  return name[0] == '.' || g_strv_contains (names, name);
}
