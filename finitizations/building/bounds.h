/* Puts a space into words: its bounds for reports, and notes on its defaults for `finitize`. */
#pragma once

#include "finitizations/building/builder.h"

void describe_space(Builder *builder);
