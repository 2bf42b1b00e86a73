#include "ui/pages.h"

#include <glib/gi18n.h>

const RtPage rt_plugins_page = {
  .id = "plugins",
  .title = N_ ("Plugins"),
  .icon = "rt-plugins-symbolic",
};
