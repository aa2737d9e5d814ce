/* An object's address as the runtime's C functions take it. */
#pragma once

#include <stddef.h>

extern "C++" {

/* It goes through an integer because, with -Wcast-qual, g++ fails on any cast that drops __restrict__. */
template <class T>
void* cu2clAddressOf(T& object) {
  return reinterpret_cast<void*>(reinterpret_cast<size_t>(__builtin_addressof(object)));
}

/* Its type chooses a C function over the template of the same name. */
template <class T>
const void* cu2clSymbolOf(const T& symbol) {
  return cu2clAddressOf(symbol);
}
}
