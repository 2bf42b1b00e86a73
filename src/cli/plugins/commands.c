#include "cli/commands.h"

const RtCliCommand rt_plugin_commands[] = {
  { NULL },
};
