/* The phone's rows of the table of operations. */
#pragma once

#include "api/operations.h"

extern const RtOperation rt_phone_operations[];
