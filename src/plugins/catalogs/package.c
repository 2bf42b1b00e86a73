#include "plugins/catalogs/package.h"

#include "base/module.h"

gboolean
rt_package_unpack (const char *file, const char *folder, GCancellable *cancellable, GError **error)
{
  typeof (rt_package_extract) *extract = rt_module_find ("unpack.so", "rt_package_extract", error);

  return extract != NULL && extract (file, folder, cancellable, error);
}
