#include "api/operations.h"

const RtOperation rt_plugin_operations[] = {
  { NULL },
};
