// cuRAND's Sobol sequences and Mersenne twisters, from its host API and in kernels.
// flags: -lcurand
#include <cstdio>
#include <cstdlib>
#include <curand_kernel.h>
#include <curand_mtgp32_host.h>
#include <curand_mtgp32dc_p_11213.h>

#define OK(x) do { int r_ = (int)(x); if (r_ != 0) { printf("line %d: error %d\n", __LINE__, r_); exit(1); } } while (0)
template <class T> T *managed(int n) { T *p; OK(cudaMallocManaged(&p, n * sizeof(T))); return p; }
template <class T> unsigned digest(const T *p, int n) { OK(cudaDeviceSynchronize()); unsigned s = 0; for (int i = 0; i < n; i++) s = s * 31 + unsigned(p[i] ^ p[i] >> 20); return s; }

__global__ void sobol(unsigned *narrow, unsigned long long *wide, unsigned *bits, double *reals) {
  curandStateSobol32_t a; curandStateScrambledSobol64_t b;
  curand_init(narrow + 32 * threadIdx.x, 5u, &a); curand_init(wide + 64 * threadIdx.x, 0x123456789abcdefull, 7ull, &b);
  skipahead(100u, &a);
  bits[threadIdx.x] = curand(&a) ^ unsigned(curand(&b) >> 30);
  double *mine = reals + 4 * threadIdx.x;
  mine[0] = curand_uniform(&a), mine[1] = curand_normal(&a), mine[2] = curand_normal_double(&b), mine[3] = curand_poisson(&a, 12);
}
__global__ void twist(curandStateMtgp32 *states, unsigned *bits, double *reals) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int round = 0; round < 9; round++) bits[i] = curand(&states[blockIdx.x]);
  reals[i] = curand_normal(&states[blockIdx.x]);
  reals[i + 384] = curand_mtgp32_single(&states[blockIdx.x]);
}

int main() {
  constexpr int N = 60000;
  unsigned *bits = managed<unsigned>(N); float *floats = managed<float>(8); double *reals = managed<double>(768);
  for (auto type : {CURAND_RNG_PSEUDO_MTGP32, CURAND_RNG_PSEUDO_MT19937, CURAND_RNG_QUASI_SOBOL32, CURAND_RNG_QUASI_SOBOL64}) {
    curandGenerator_t g; OK(curandCreateGenerator(&g, type));
    printf("%d: seed %d, offset %d, dimensions %d, best order %d\n", type, curandSetPseudoRandomGeneratorSeed(g, 1234), curandSetGeneratorOffset(g, 9),
           curandSetQuasiRandomGeneratorDimensions(g, 4), curandSetGeneratorOrdering(g, CURAND_ORDERING_PSEUDO_BEST));
    const int count = type == CURAND_RNG_PSEUDO_MT19937 ? 1000 : N;
    OK(type == CURAND_RNG_QUASI_SOBOL64 ? curandGenerateLongLong(g, (unsigned long long *)bits, count / 2) : curandGenerate(g, bits, count));
    printf("bits %u\n", digest(bits, count));
    OK(curandGenerateUniform(g, floats, 4)); OK(curandGenerateNormal(g, floats + 4, 4, 1, 2));
    OK(curandGenerateUniformDouble(g, reals, 4)); OK(curandGenerateLogNormalDouble(g, reals + 4, 4, 0, 1)); OK(cudaDeviceSynchronize());
    printf("reals %.6f %.5f %.8f %.5f\n", floats[3], floats[5], reals[2], reals[7]);
    if (curandSetPseudoRandomGeneratorSeed(g, 3) == CURAND_STATUS_SUCCESS) {
      OK(curandGenerate(g, bits, 1000));
      printf("with a new seed %u\n", digest(bits, 1000));
    }
    OK(curandDestroyGenerator(g));
  }

  curandDirectionVectors32_t *narrow; curandDirectionVectors64_t *wide;
  OK(curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6)); OK(curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6));
  printf("directions %u %u\n", digest(narrow[0], 32 * 20000), digest(wide[0], 64 * 20000));
  unsigned *a = managed<unsigned>(32 * 3); unsigned long long *b = managed<unsigned long long>(64 * 3);
  memcpy(a, narrow[7], 3 * sizeof *narrow); memcpy(b, wide[7], 3 * sizeof *wide);
  sobol<<<1, 3>>>(a, b, bits, reals); printf("in a kernel %u", digest(bits, 3));
  for (int i = 0; i < 12; i++) printf(" %.5f", reals[i]);

  curandStateMtgp32 *states = managed<curandStateMtgp32>(3); mtgp32_kernel_params *tables = managed<mtgp32_kernel_params>(1);
  OK(curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, tables)); OK(curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, tables, 3, 77));
  twist<<<3, 128>>>(states, bits, reals); printf("\ntwisted %u", digest(bits, 384)); printf(" %.5f %.5f %.5f %.5f\n", reals[0], reals[300], reals[384], reals[684]);
}
