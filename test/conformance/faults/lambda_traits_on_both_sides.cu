// The traits of extended lambdas, for each kind of callable, as host code and a kernel see them.
// flags: --extended-lambda
#include <cstdio>

template <class F>
__host__ __device__ constexpr int traits() {
  return 100 * __nv_is_extended_device_lambda_closure_type(F) + 10 * __nv_is_extended_host_device_lambda_closure_type(F) +
         __nv_is_extended_device_lambda_with_preserved_return_type(F);
}

template <class F>
__global__ void ask(int* out, F) {
  auto inner = [] __device__ { return 1; };
  out[0] = traits<F>();
  out[1] = traits<decltype(inner)>();
}

template <class F>
struct Derived : F {};

template <class F>
void show(const char* what, F f) {
  int* out;
  cudaMallocManaged(&out, 2 * sizeof(int));
  ask<<<1, 1>>>(out, f);
  cudaDeviceSynchronize();
  printf("%s: host %03d, const %03d, reference %03d, derived %03d, kernel %03d, its own %03d\n", what, traits<F>(),
         traits<const F>(), traits<F&>(), traits<Derived<F>>(), out[0], out[1]);
}

struct Functor {};

template <class T>
void inTemplate(T value) {
  show("in a template", [=] __device__(int) -> T { return value; });
}

int main() {
  show("device", [] __device__(int x) { return x; });
  show("device, with a result type", [] __device__(int x) -> float { return x; });
  show("device, with its parameter's type", [] __device__(int x) -> decltype(x) { return x; });
  show("device, generic", [] __device__(auto x) -> int { return x; });
  show("both", [] __host__ __device__(int x) -> int { return x; });
  show("functor", Functor());
  inTemplate(1.5f);
  auto host = [] { return 1; };
  printf("host: %03d\n", traits<decltype(host)>());
}
