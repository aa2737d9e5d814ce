#include <dlfcn.h>
#include <stdio.h>

int main(void) {
  /* It keeps the device's context, which would otherwise end with its last user. */
  void* keeper = dlopen("./two.so", RTLD_NOW);
  int* total = ((int* (*)(void))dlsym(keeper, "allocate"))();
  for (int round = 0; round < 3; round++) {
    void* library = dlopen(round < 2 ? "./one.so" : "./two.so", RTLD_NOW);
    void (*step)(int*) = dlsym(library, "step");
    step(total);
    step(total);
    printf("exports cudaMalloc %d, its kernel %d, its variable %d\n", dlsym(library, "cudaMalloc") != NULL,
           dlsym(library, "_Z7advancePi") != NULL, dlsym(library, "calls") != NULL);
    dlclose(library);
  }
  printf("still loaded: %d\n", dlopen("./one.so", RTLD_NOW | RTLD_NOLOAD) != NULL);
}
