#include "api/operations.h"

const RtOperation rt_transcript_operations[] = {
  { NULL },
};
