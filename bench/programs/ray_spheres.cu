// C++ with classes and operators: rays that bounce between spheres.
#include "../bench.h"
#include "../spheres.h"

__global__ void render(const Sphere* spheres, int count, float* image, int side, int bounces) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  image[y * side + x] = shade(spheres, count, x, y, side, bounces);
}

int main() {
  const int side = 1024, count = 100;
  const DeviceArray<float> centres(randomValues<float>(3 * count, -5, 5)), image(side * side);
  const auto* spheres = reinterpret_cast<const Sphere*>(centres.data());
  return measure(image,
                 [&] { render<<<dim3(side / 8, side / 8), dim3(8, 8)>>>(spheres, count, image.data(), side, 3); });
}
