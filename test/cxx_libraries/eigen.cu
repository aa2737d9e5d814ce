// Eigen's fixed-size types in kernels.
#include <Eigen/Geometry>
#include <Eigen/LU>

#include "compare.h"

template <class Derived>
__host__ __device__ void add(Results& results, const Eigen::MatrixBase<Derived>& expression) {
  const typename Derived::PlainObject matrix = expression;
  for (int i = 0; i < matrix.size(); ++i) results.add(matrix(i));
}

struct Matrices {
  Eigen::Matrix3f basis;

  __host__ __device__ void operator()(int thread, Results& results) const {
    const Eigen::Vector3f v(1, thread, -0.5f * thread);
    Eigen::Matrix3f m;
    m << 4, 1, thread, 0.5f, 3, 1, -1, 2, 9;
    add(results, m * basis.transpose() + 2 * Eigen::Matrix3f::Identity());
    add(results, (m * v).cross(basis.col(1)).normalized());
    add(results, m.inverse());
    add(results, (m.array().abs() + 1).sqrt().matrix().colwise().sum());
    results.add(m.determinant() + m.trace() + v.dot(m.row(2)) + m.maxCoeff());

    Eigen::Matrix4d pose = Eigen::Matrix4d::Identity();
    pose.topLeftCorner<3, 3>() = m.cast<double>();
    pose.block<3, 1>(0, 3) = v.cast<double>();
    add(results, pose.inverse());

    // The result lies in global memory.
    Eigen::Map<Eigen::Vector4d>(results.values + results.count) = pose * Eigen::Vector4d::Ones();
    results.count += 4;
  }
};

struct Quaternions {
  Eigen::Quaternionf start;

  __host__ __device__ void operator()(int thread, Results& results) const {
    const Eigen::Vector3f axis = Eigen::Vector3f(1, 2, thread).normalized();
    const Eigen::Quaternionf turn(Eigen::AngleAxisf(0.1f * thread, axis));
    const Eigen::Quaternionf both = (turn * start).normalized();
    add(results, both.coeffs());
    add(results, both.inverse() * axis);
    add(results, both.toRotationMatrix());
    add(results, start.slerp(0.25f, both).coeffs());
  }
};

int main() {
  Eigen::Matrix3f basis;
  basis << 1, 2, 3, -2, 0.5f, 1, 0, 4, -1;
  const bool matrices = agrees("matrices", Matrices{basis});
  const bool quaternions = agrees("quaternions", Quaternions{Eigen::Quaternionf(0.5f, 0.5f, -0.5f, 0.5f)});
  return matrices && quaternions ? 0 : 1;
}
