// What the recording runtime offers to programs.
#pragma once

#include <stdio.h>

const char* deviceName(const void* address);
extern void (*onLaunch)(void** arguments);

template <class T>
T argument(void** arguments, int index) {
  return *static_cast<T*>(arguments[index]);
}
