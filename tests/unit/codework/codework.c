#include "plugins/codework/jsonc.h"
#include "plugins/codework/module.h"
#include "plugins/codework/spec.h"
#include "plugins/model/tree.h"

#define PICK(random, pieces) ((pieces)[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))])

/* Writes one random value twice: as JSON, and with comments and trailing commas. */
static void
write_value (GRand *random, guint depth, GString *plain, GString *noisy)
{
  static const char *const noise[] = { "", " ", "// \" ,]\r\n", "/* \n // \" */", "/***/" };
  static const char *const leaves[] = { "1", "null", "\"a // b\"", "\"/* \\\" ,]\"", "\"\\\\\"" };
  int count = depth < 4 ? g_rand_int_range (random, -2, 4) : -1;
  const char *start = count < 0 ? PICK (random, leaves) : "[";

  g_string_append (plain, start);
  g_string_append_printf (noisy, "%s%s", PICK (random, noise), start);
  for (int i = 0; i < count; i++)
    {
      write_value (random, depth + 1, plain, noisy);
      g_string_append (plain, i + 1 < count ? "," : "");
      g_string_append_printf (noisy, "%s%s", i + 1 < count || g_rand_boolean (random) ? "," : "",
                              PICK (random, noise));
    }
  g_string_append (plain, count < 0 ? "" : "]");
  g_string_append (noisy, count < 0 ? "" : "]");
}

static void
test_comments_change_nothing (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (GString) plain = g_string_new ("[");
      g_autoptr (GString) noisy = g_string_new ("[");
      g_autoptr (JsonNode) expected = NULL;
      g_autoptr (JsonNode) found = NULL;

      write_value (random, 0, plain, noisy);
      rt_jsonc_blank (g_string_append (noisy, ",]")->str);
      expected = rt_json_parse (g_string_append (plain, "]")->str, -1, NULL);
      found = rt_json_parse (noisy->str, -1, NULL);
      g_assert_true (found != NULL && json_node_equal (found, expected));
    }
}

static void
test_specs (void)
{
  static const char *const cases[][2] = {
    { "./plugins/My Facts.ts", "0 /base/plugins/My Facts.ts - - my-facts" },
    { "../tool/src/index.ts", "0 /tool/src/index.ts - - tool" },
    { "@acme/proc@^1.2", "1 @acme/proc ^1.2 - proc" },
    { "npm:left.pad", "1 left.pad - - left-pad" },
    { "git+file:///r/x.git#v1::path:a/b", "2 file:///r/x.git v1 a/b x" },
    { "git+file:///r/x#path:a", "2 file:///r/x - a x" },
    { "plugins/facts.ts", NULL },
    { "x@file:../y", NULL },
    { "x@..", NULL },
    { "x@y.tgz", NULL },
    { "--global", NULL },
    { "", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (RtSpec) spec = rt_spec_parse (cases[i][0], "/base", NULL);
      g_autofree char *name = spec != NULL ? rt_spec_to_name (spec->target) : NULL;
      g_autofree char *found =
          spec == NULL ? NULL
                       : g_strdup_printf ("%d %s %s %s %s", spec->kind, spec->target,
                                          spec->version != NULL ? spec->version : "-",
                                          spec->subfolder != NULL ? spec->subfolder : "-", name);

      g_assert_cmpstr (found, ==, cases[i][1]);
    }
}

static void
test_any_text_is_safe (void)
{
  static const char *const pieces[] = { "a",    "@",    "/",       ".",      "#",  ":",
                                        "git+", "npm:", "::path:", "-",      "é",  "\377",
                                        "\"",   "\\",   "/*",      "import", ".ts" };
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint round = 0; round < 1000; round++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autoptr (RtSpec) spec = NULL;
      g_autofree char *name = NULL;

      for (int left = g_rand_int_range (random, 0, 7); left > 0; left--)
        g_string_append (text, PICK (random, pieces));
      spec = rt_spec_parse (text->str, "/base", NULL);
      name = rt_spec_to_name (text->str);
      g_assert_true (rt_tree_is_plugin_name (name));
      g_assert_true (
          spec == NULL || spec->kind != RT_SPEC_NPM
          || (strchr ("-./", *spec->target) == NULL && strstr (spec->target, "/.") == NULL));
      rt_jsonc_blank (text->str);
      g_assert_cmpuint (strlen (text->str), ==, text->len);
    }
}

static void
test_imports (void)
{
  const char *text =
      "import a from './a.js'; import\"b\"; export*from\"../c\";\n"
      "await import(/* lazy */ `./d`); require ( 'e/f' ); new URL('./g.txt', import.meta.url);\n"
      "read('./h'); datefrom('i')";
  g_auto (GStrv) imports = rt_module_list_imports (text, strlen (text));
  g_autofree char *joined = g_strjoinv (" ", imports);

  g_assert_cmpstr (joined, ==, "./a.js b ../c ./d e/f ./g.txt");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/codework/comments-change-nothing", test_comments_change_nothing);
  g_test_add_func ("/codework/specs", test_specs);
  g_test_add_func ("/codework/any-text-is-safe", test_any_text_is_safe);
  g_test_add_func ("/codework/imports", test_imports);
  return g_test_run ();
}
