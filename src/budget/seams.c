#include "budget/seams.h"

#include "budget/count.h"
#include "budget/languages.h"

#define SEAMS_SHOWN 3

#define NAME "(?<name>[\\w.$]+)"
#define KEYWORD                                                                                    \
  "(?:export\\s+)?(?:default\\s+)?(?:pub(?:\\(\\w+\\))?\\s+)?(?:async\\s+)?(?<word>def|class|"     \
  "function|func|fn|impl|interface|struct|enum|trait|type|module|object)\\b\\s*" NAME "?"
#define MODIFIER                                                                                   \
  "(?:(?:public|private|protected|internal|static|final|abstract|sealed|open|data|partial|"        \
  "override|suspend|synchronized|async|export|declare)\\s+)"
#define MODIFIED_TYPE                                                                              \
  MODIFIER "+(?<word>class|interface|enum|record|struct|object|fun|func)\\s+" NAME

/* Each language's own definitions, beside those that start with a keyword. */
static const struct
{
  const char *extensions;
  const char *pattern;
} languages[] = {
  { ".c .h .cc .cpp .cxx .hpp .hh .hxx .m .mm .cu .vala ",
    "(?![A-Z_0-9]+\\s*\\(|typedef\\b)(?:[A-Za-z_][\\w:<>,]*+[\\s*&]++)*(?<name>[A-Za-z_][\\w:~]*+)"
    "\\s*\\((?!.*;\\s*$)" },
  { ".java .cs .kt .kts .scala .swift .php .groovy .dart ",
    MODIFIED_TYPE "|(?<word>fun)\\s+" NAME "|(?: {2}| {4}|\\t)" MODIFIER
                  "++[^=(;]*?(?<name>\\w+)\\s*\\((?!.*;\\s*$)" },
  { ".js .jsx .mjs .cjs .ts .tsx .mts .cts .vue .svelte .astro ",
    MODIFIED_TYPE "|export\\s+(?<word>const|let|var)\\s+" NAME "|(?<word>const|let)\\s+" NAME
                  "\\s*=\\s*(?:async\\b|function\\b|\\(|\\w+\\s*=>)" },
  { ".sh .bash .zsh ", "(?<name>[\\w-]+)\\s*\\(\\)" },
};

static void
seam_free (gpointer data)
{
  RtBudgetSeam *seam = data;

  g_free (seam->label);
  g_free (seam);
}

static GRegex *
compile_for (const char *path)
{
  g_autofree char *pattern = NULL;
  g_autofree char *listed = NULL;
  const char *own = "(?!)";
  RtExtension extension;

  rt_extension_init (&extension, path);
  listed = g_strconcat (extension.text, " ", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (languages); i++)
    if (*listed == '.' && strstr (languages[i].extensions, listed) != NULL)
      own = languages[i].pattern;
  pattern = g_strdup_printf ("^(?:%s|%s)", KEYWORD, own);
  return g_regex_new (pattern, G_REGEX_DUPNAMES, 0, NULL);
}

static char *
match_label (GRegex *regex, const char *line)
{
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *word = NULL;
  g_autofree char *name = NULL;

  if (!g_regex_match (regex, line, 0, &match))
    return NULL;
  word = g_match_info_fetch_named (match, "word");
  name = g_match_info_fetch_named (match, "name");
  if (word == NULL || *word == '\0')
    return g_strconcat (name, "()", NULL);
  return g_strchomp (g_strconcat (word, " ", name, NULL));
}

/* A C function's return type, on a line of its own. */
static gboolean
is_return_type (const char *line)
{
  return g_ascii_isalpha (*line) && strpbrk (line, "(){};:,=") == NULL;
}

GPtrArray *
rt_budget_find_seams (const char *path, const char *text, gsize length)
{
  g_autoptr (GRegex) regex = compile_for (path);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (seam_free);
  const char *end = text + length;
  gboolean after_type = FALSE;
  guint decorators = 0;
  guint number = 0;
  guint first = 1;

  for (const char *at = text; at < end;)
    {
      const char *start = at;
      g_autofree char *line = NULL;
      char *label;

      while (at < end && rt_line_end_length (at, end) == 0)
        at++;
      line = g_utf8_make_valid (start, MIN (at - start, 300));
      at += at < end ? rt_line_end_length (at, end) : 0;
      number++;
      if ((label = match_label (regex, line)) != NULL)
        {
          RtBudgetSeam seam = {
            number - decorators - (after_type && g_str_has_suffix (label, "()")), label
          };

          g_ptr_array_add (all, g_memdup2 (&seam, sizeof seam));
        }
      after_type = label == NULL && is_return_type (line);
      decorators = *line == '@' || g_str_has_prefix (line, "#[") ? decorators + 1 : 0;
    }

  /* The nearest ones lie side by side, so a window slides until moving on gains nothing. */
  while (first + SEAMS_SHOWN < all->len
         && ((RtBudgetSeam *) all->pdata[first])->line
                    + ((RtBudgetSeam *) all->pdata[first + SEAMS_SHOWN])->line
                < number)
    first++;
  g_ptr_array_remove_range (all, 0, MIN (first, all->len));
  g_ptr_array_set_size (all, (int) MIN (all->len, SEAMS_SHOWN));
  return g_steal_pointer (&all);
}
