/* Copies of the user's files, for a reproducer that cannot include them as they are: they have
 * CBMC's syntax, or unset variables that need values. */
#pragma once

#include "report/reproducers/native.h"

/* Writes those that are needed into `folder`, and notes them in `needs`. */
bool copies_write(const Subject *subject, const Example *example, const char *folder,
                  NativeNeeds *needs, Error *error);
