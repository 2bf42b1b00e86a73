#include "ui/pages.h"

#include <glib/gi18n.h>

const RtPage rt_agents_page = {
  .id = "agents",
  .title = N_ ("Agents"),
  .icon = "rt-agents-symbolic",
};
