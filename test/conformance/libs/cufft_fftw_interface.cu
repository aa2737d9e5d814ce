// cufftw.h: plain, advanced and guru plans on the host's memory, in place and not.
// flags: -lcufftw -lcufft
#include <cstdio>
#include <cufftw.h>

template <class T> void fill(T *p, int n) { for (int i = 0; i < n; i++) p[i] = (i * i + 3 * i) % 11 - 5; }
template <class T> void show(const char *what, const T *p, int n) { double sum = 0; for (int i = 0; i < n; i++) sum += p[i] * (i % 7 + 1); printf("%s: %.3f %.3f\n", what, double(p[2]), sum); }

int main() {
  fftw_complex *a = (fftw_complex *)fftw_malloc(64 * sizeof *a), *b = (fftw_complex *)fftw_malloc(64 * sizeof *b);
  fftw_plan plan = fftw_plan_dft_2d(3, 4, a, b, FFTW_BACKWARD, FFTW_ESTIMATE);
  fill(*a, 128); fftw_execute(plan); show("complex", *b, 24);
  fftw_execute_dft(plan, a + 12, b); show("other arrays", *b, 24); fftw_destroy_plan(plan);

  float reals[64]; fftwf_complex spectrum[32];
  fftwf_plan forward = fftwf_plan_dft_r2c_2d(2, 6, reals, spectrum, FFTW_MEASURE), back = fftwf_plan_dft_c2r_2d(2, 6, spectrum, reals, FFTW_MEASURE);
  fill(reals, 64); fftwf_execute(forward); show("real", *spectrum, 16);
  fftwf_execute(back); show("and back", reals, 20);

  plan = fftw_plan_dft_r2c_2d(3, 4, *a, a, FFTW_ESTIMATE); fill(*a, 128); fftw_execute(plan); show("in place", *a, 18);
  int n = 5;
  plan = fftw_plan_many_dft(1, &n, 3, a, &n, 3, 1, b, &n, 1, 5, FFTW_FORWARD, FFTW_ESTIMATE); fill(*a, 128); fftw_execute(plan); show("many", *b, 30);
  const fftw_iodim axis = {4, 2, 1}, batch = {2, 8, 4};
  plan = fftw_plan_guru_dft(1, &axis, 1, &batch, a, b, FFTW_FORWARD, FFTW_ESTIMATE); fill(*a, 128); fftw_execute(plan); show("guru", *b, 16);
  fftw_free(a); fftw_free(b); fftw_cleanup();
}
