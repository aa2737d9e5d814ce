// Edits inside macros, and the line numbers after them.
#include "recording.h"

// clang-format off
#define KERNEL(name, type) extern "C" __global__ void __launch_bounds__(32) name##_##type(type) { __syncthreads(); }
#define FOR_TYPES(M, name) M(name, int) M(name, float)
FOR_TYPES(KERNEL, fill)

#define BEGIN(name) __global__ void name() {
#define END }
BEGIN(split)
  __syncthreads();
END

#define CONFIG(n) <<<n, - -n>>>
#define LAUNCH(k, ...) k CONFIG(2) (__VA_ARGS__)
#define TRACE(call) do { call; printf("%s at %d\n", #call, __LINE__); } while (0)
#define QUIETLY(statement) \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wunused-value\"") \
  1 + 1; statement; _Pragma("GCC diagnostic pop")
#define NAME split

int count = 3;
#define count (count + 1)

int main() {
  LAUNCH(fill_int, 1);            //> fill_int 2x2
  TRACE(LAUNCH(fill_float, 1));   //> fill_float 2x2
                                  //> LAUNCH(fill_float, 1) at 28
  QUIETLY(LAUNCH(fill_int, 0))    //> fill_int 2x2
#define WIDE() split<<<count, 1>>>()
  WIDE();                         //> split 4x1
  NAME                            //> split 7x4
      << <7,
          count>> >
      ();
  LAUNCH(fill_int,                //> fill_int 2x2
         1); printf("%d\n", __LINE__);  //> 38
}
