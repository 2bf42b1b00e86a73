#include "plugins/codework/spec.h"

#include "base/error.h"
#include "base/paths.h"
#include "base/text.h"

#include <glib/gi18n.h>

#define PACKAGE "(@[A-Za-z0-9][\\w.-]*/)?[A-Za-z0-9][\\w.-]*"
#define RANGE "(?!\\.)[\\w.^~<>=|*+ -]*"
#define ARCHIVE "\\.(tgz|tar|tar\\.gz)\\z"
#define SCRIPT "\\.(m?ts|[cm]?js)\\z"
#define MAX_NAME 40

static gboolean
matches (const char *pattern, const char *text)
{
  return g_utf8_validate (text, -1, NULL) && g_regex_match_simple (pattern, text, 0, 0);
}

void
rt_spec_free (RtSpec *self)
{
  g_free (self->target);
  g_free (self->version);
  g_free (self->subfolder);
  g_free (self);
}

gboolean
rt_spec_is_from_registry (const char *name, const char *range)
{
  return matches ("^" PACKAGE "\\z", name) && range != NULL && !matches ("(?i)" ARCHIVE, range)
         && matches ("^(npm:" PACKAGE "(@|\\z))?" RANGE "\\z", range);
}

gboolean
rt_spec_is_script (const char *path)
{
  return matches (SCRIPT, path);
}

static gboolean
parse_package (RtSpec *self, const char *text)
{
  const char *at = *text != '\0' ? strchr (text + 1, '@') : NULL;
  g_autofree char *name = at != NULL ? g_strndup (text, at - text) : g_strdup (text);

  if (!rt_spec_is_from_registry (name, at != NULL ? at + 1 : "") || matches (ARCHIVE, name))
    return FALSE;
  *self = (RtSpec){ RT_SPEC_NPM, g_steal_pointer (&name), at != NULL ? g_strdup (at + 1) : NULL };
  return TRUE;
}

static char *
expand_link (const char *text)
{
  static const char *const forges[][2] = {
    { "github:", "https://github.com/" },
    { "gitlab:", "https://gitlab.com/" },
    { "bitbucket:", "https://bitbucket.org/" },
    { "git+", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (forges); i++)
    if (g_str_has_prefix (text, forges[i][0]))
      return g_strconcat (forges[i][1], text + strlen (forges[i][0]), NULL);
  return matches ("^(git@|ssh://|https://.*\\.git\\z)", text) ? g_strdup (text) : NULL;
}

/* LINK[#REF][::path:SUBFOLDER] */
static gboolean
parse_link (RtSpec *self, const char *text)
{
  g_autoptr (GRegex) form =
      g_regex_new ("^([^#]+?)(?:#(.*?))?(?:(?:::|(?<=#))path:(.+))?\\z", 0, 0, NULL);
  g_auto (GStrv) parts = g_regex_split (form, text, 0);
  guint count = g_strv_length (parts);

  self->kind = RT_SPEC_GIT;
  self->target = count > 1 ? expand_link (parts[1]) : NULL;
  self->version = count > 2 && *parts[2] != '\0' ? g_strdup (parts[2]) : NULL;
  self->subfolder = count > 3 && *parts[3] != '\0' ? g_strdup (parts[3]) : NULL;
  return self->target != NULL;
}

RtSpec *
rt_spec_parse (const char *text, const char *base, GError **error)
{
  g_autoptr (RtSpec) self = g_new0 (RtSpec, 1);
  g_autofree char *shown = rt_text_summarize (text, 100);

  if (g_str_has_prefix (text, "file:///"))
    self->target = g_filename_from_uri (text, NULL, NULL);
  else if (g_str_has_prefix (text, "~/"))
    self->target = rt_path_expand (text);
  else if (matches ("^(/|\\.\\.?(/|\\z))", text))
    self->target = g_canonicalize_filename (text, base);
  if (self->target != NULL
      || parse_package (self, text + (g_str_has_prefix (text, "npm:") ? strlen ("npm:") : 0))
      || (g_utf8_validate (text, -1, NULL) && parse_link (self, text)))
    return g_steal_pointer (&self);
  rt_fail (error, RT_ERROR_INVALID,
           _ ("“%s” is not an npm package, a git link or a path. Start a path with ./"), shown);
  return NULL;
}

char *
rt_spec_to_name (const char *text)
{
  g_autoptr (GRegex) ending =
      g_regex_new ("((/(src|dist))?/index)?" SCRIPT "|\\.git/*+\\z", G_REGEX_RAW, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (ending, text, -1, 0, "", 0, NULL);
  g_autofree char *base = g_path_get_basename (stem);
  GString *name = g_string_new (NULL);

  for (const char *c = base; *c != '\0' && name->len < MAX_NAME; c++)
    if (g_ascii_isalnum (*c))
      g_string_append_c (name, g_ascii_tolower (*c));
    else if (name->len > 0 && name->str[name->len - 1] != '-')
      g_string_append_c (name, '-');
  if (name->len == 0)
    g_string_append (name, "plugin");
  return g_string_free (name, FALSE);
}
