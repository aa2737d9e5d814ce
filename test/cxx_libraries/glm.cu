// GLM's vectors, matrices and quaternions in kernels.
#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "compare.h"

template <class T>
__host__ __device__ void add(Results& results, const T& value) {
  const auto* parts = glm::value_ptr(value);
  for (size_t i = 0; i < sizeof value / sizeof *parts; ++i) results.add(parts[i]);
}

struct Scene {
  glm::mat4 projection;

  __host__ __device__ void operator()(int thread, Results& results) const {
    const glm::vec3 eye(3, 1 + thread, -2);
    const glm::vec3 up(0, 1, 0);
    const glm::mat4 view = glm::lookAt(eye, glm::vec3(0), up);
    const glm::mat4 model = glm::rotate(glm::translate(glm::mat4(1), eye), glm::radians(10.0f * thread), up);
    add(results, projection * view * model * glm::vec4(1, 2, 3, 1));
    add(results, glm::inverse(model));
    add(results, glm::transpose(glm::dmat3(view)));
    results.add(glm::determinant(projection) + glm::distance(eye, up));

    const glm::vec3 ray = glm::normalize(-eye);
    add(results, glm::reflect(ray, up) + glm::refract(ray, up, 0.7f) + glm::cross(ray, up));
    add(results, glm::mix(glm::clamp(eye, 0.0f, 2.0f), glm::fract(eye * 0.25f), 0.25f));
    add(results, glm::pow(glm::abs(eye), glm::vec3(1.5f)) + glm::sin(eye));
    add(results, glm::max(glm::ivec3(eye) % 3, glm::ivec3(-1)));

    const glm::quat turn = glm::angleAxis(0.1f * thread, ray);
    add(results, glm::slerp(turn, glm::quat_cast(view), 0.5f) * eye);
    add(results, glm::mat3_cast(glm::inverse(turn)));
  }
};

int main() { return agrees("scene", Scene{glm::perspective(1.0f, 1.5f, 0.1f, 100.0f)}) ? 0 : 1; }
