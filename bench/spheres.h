// The geometry of the program ray_spheres, in both of its versions.
#pragma once

#include <cmath>

#if !defined(__CUDACC__) && !defined(__HIP__)
#define __device__
inline float rsqrtf(float x) { return 1 / std::sqrt(x); }
#endif

struct Vector {
  float x, y, z;

  __device__ Vector operator+(const Vector& other) const { return {x + other.x, y + other.y, z + other.z}; }
  __device__ Vector operator-(const Vector& other) const { return *this + other * -1; }
  __device__ Vector operator*(float factor) const { return {x * factor, y * factor, z * factor}; }
  __device__ float dot(const Vector& other) const { return x * other.x + y * other.y + z * other.z; }
  __device__ Vector unit() const { return *this * rsqrtf(dot(*this)); }
};

struct Ray {
  Vector origin, direction;
};

struct Sphere {
  Vector centre;

  __device__ bool isHit(const Ray& ray, float& nearest) const {
    const Vector offset = centre - ray.origin;
    const float along = offset.dot(ray.direction), square = along * along - offset.dot(offset) + 0.25f;
    if (square < 0) return false;
    const float distance = along - sqrtf(square);
    if (distance < 0.01f || distance > nearest) return false;
    nearest = distance;
    return true;
  }
};

__device__ inline float shade(const Sphere* spheres, int count, int x, int y, int side, int bounces) {
  Ray ray = {{0, 0, -12}, Vector{x - side / 2.0f, y - side / 2.0f, 1.0f * side}.unit()};
  float light = 1;
  for (int bounce = 0; bounce < bounces; ++bounce, light /= 2) {
    float distance = INFINITY;
    const Sphere* hit = nullptr;
    for (int i = 0; i < count; ++i) {
      if (spheres[i].isHit(ray, distance)) hit = &spheres[i];
    }
    if (!hit) break;
    ray.origin = ray.origin + ray.direction * distance;
    const Vector normal = (ray.origin - hit->centre).unit();
    ray.direction = ray.direction - normal * (2 * normal.dot(ray.direction));
  }
  return light * (1 + ray.direction.y);
}
