#include "harness/libc/model.h"
