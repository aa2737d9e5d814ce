// The launches and small copies of overheads.cu in plain OpenCL, on the first GPU: what the driver itself costs.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdlib>

#include "../turns.h"

namespace {

constexpr const char* kSource = R"(
kernel void empty(void) {}
kernel void idle(global float* a, global const float* b, global const float* c, int count, int step, float factor) {
  if (step < 0) a[count] = b[0] * c[0] * factor;
}
)";

void check(cl_int status) {
  if (status == CL_SUCCESS) return;
  std::cerr << "OpenCL's error " << status << '\n';
  std::exit(1);
}

auto created(auto create, auto... arguments) {
  cl_int status = CL_SUCCESS;
  const auto object = create(arguments..., &status);
  check(status);
  return object;
}

cl_device_id firstGpu() {
  cl_uint count = 0;
  check(clGetPlatformIDs(0, nullptr, &count));
  std::vector<cl_platform_id> platforms(count);
  check(clGetPlatformIDs(count, platforms.data(), nullptr));
  cl_device_id device = nullptr;
  const auto hasGpu = [&](cl_platform_id platform) {
    return clGetDeviceIDs(platform, CL_DEVICE_TYPE_GPU, 1, &device, nullptr) == CL_SUCCESS;
  };
  check(std::ranges::any_of(platforms, hasGpu) ? CL_SUCCESS : CL_DEVICE_NOT_FOUND);
  return device;
}

template <class T>
void setArgument(cl_kernel kernel, cl_uint index, T value) {
  check(clSetKernelArg(kernel, index, sizeof(T), &value));
}

void launch(cl_command_queue queue, cl_kernel kernel, std::size_t side) {
  const std::size_t items = side * side;
  check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &side, 0, nullptr, nullptr));
}

}  // namespace

int main() {
  cl_device_id device = firstGpu();
  cl_context context = created(clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  cl_command_queue queue = created(clCreateCommandQueue, context, device, 0);
  cl_command_queue timedQueue = created(clCreateCommandQueue, context, device, CL_QUEUE_PROFILING_ENABLE);
  const char* source = kSource;
  cl_program program = created(clCreateProgramWithSource, context, 1, &source, nullptr);
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr));
  cl_kernel empty = created(clCreateKernel, program, "empty");
  cl_kernel idle = created(clCreateKernel, program, "idle");
  cl_mem buffer = nullptr;
  for (cl_uint i = 0; i < 3; ++i) {
    buffer = created(clCreateBuffer, context, CL_MEM_READ_WRITE, sizeof(float), nullptr);
    setArgument(idle, i, buffer);
  }
  setArgument(idle, 3, 0);
  setArgument(idle, 5, 1.0F);

  int step = 0;
  const auto launchIdle = [&](cl_command_queue on) {
    setArgument(idle, 4, ++step);
    launch(on, idle, 256);
  };
  const auto launchAndMark = [&] {
    launchIdle(timedQueue);
    cl_event event = nullptr;
    check(clEnqueueMarkerWithWaitList(timedQueue, 0, nullptr, &event));
    check(clReleaseEvent(event));
  };
  const auto copying = [&](auto enqueue) {
    return [=, &step] { check(enqueue(queue, buffer, CL_TRUE, 0, sizeof step, &step, 0, nullptr, nullptr)); };
  };
  const auto wait = [&] { check(clFinish(queue)), check(clFinish(timedQueue)); };
  return takeTurns({{"launch_empty", [&] { launch(queue, empty, 1); }},
                    {"launch_with_arguments", [&] { launchIdle(queue); }},
                    {"launch_and_wait", [&] { launchIdle(queue), check(clFinish(queue)); }},
                    {"launch_and_record_event", launchAndMark},
                    {"copy_4B_to_host", copying(clEnqueueReadBuffer)},
                    {"copy_4B_to_device", copying(clEnqueueWriteBuffer)}},
                   wait, [] { return std::vector<int>(); });
}
