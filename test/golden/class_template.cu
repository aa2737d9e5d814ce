template <class T>
struct Vector {
  T x, y;

  __device__ Vector(T x, T y) : x(x), y(y) {}

  __device__ Vector operator+(const Vector& other) const { return Vector(x + other.x, y + other.y); }
  __device__ Vector operator*(T scale) const { return Vector(x * scale, y * scale); }

  __device__ Vector& operator+=(const Vector& other) {
    x += other.x;
    y += other.y;
    return *this;
  }

  __device__ T length() const { return sqrt(x * x + y * y); }
};

// Moves each particle by one time step, and notes its speed.
template <class T>
__global__ void advance(Vector<T>* positions, const Vector<T>* velocities, T* speeds, T dt, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  const Vector<T> gravity(0, -10);
  Vector<T> velocity = velocities[i] + gravity * dt;
  positions[i] += velocity * dt;
  speeds[i] = velocity.length();
}

template __global__ void advance<float>(Vector<float>*, const Vector<float>*, float*, float, int);
