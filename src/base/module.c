#include "base/module.h"

#include "base/error.h"
#include "base/paths.h"

#include <dlfcn.h>
#include <glib/gi18n.h>

gpointer
rt_module_find (const char *module, const char *function, GError **error)
{
  g_autofree char *path = rt_libexec_path (module);
  void *loaded = dlopen (path, RTLD_LAZY);
  void *found = loaded != NULL ? dlsym (loaded, function) : NULL;

  if (found == NULL)
    rt_fail (error, RT_ERROR_SETUP, _ ("A part of ratchet cannot be loaded: %s"), dlerror ());
  return found;
}
