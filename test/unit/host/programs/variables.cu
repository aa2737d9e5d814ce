// The shadows of device variables.
#include "recording.h"

__constant__ const float table[4] = {1, 2}, other = 3;
extern __device__ int declaredFirst;
__device__ int declaredFirst = 1;
__device__ __managed__ long total[2] = {5};
extern __shared__ int dynamic[];
__device__ alignas(16) struct {
  int x;
} unnamedType;
extern "C" {
__device__ volatile unsigned flag;
}

namespace a {
static __device__ int value;
namespace {
__device__ int* pointer = &value;
}
}  // namespace a

template <class T, int N>
__device__ T slots[N];

struct Early {
  Early() { puts(deviceName(&a::value)); }  //> a::value
} early;

int main() {
  puts(deviceName(table));                         //> table
  puts(deviceName(&other));                        //> other
  puts(deviceName(&declaredFirst));                //> declaredFirst
  puts(deviceName(total));                         //> total in 16 managed bytes
  puts(deviceName(&unnamedType));                  //> unnamedType
  puts(deviceName(const_cast<unsigned*>(&flag)));  //> flag
  puts(deviceName(&a::pointer));                   //> a::(anonymous namespace)::pointer
  puts(deviceName(slots<float, 2>));               //> slots<float, 2>
  puts(deviceName(slots<const char*, 3>));         //> slots<const char *, 3>
}

#define table a name that is taken later
