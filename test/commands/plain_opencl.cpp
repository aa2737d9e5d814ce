// plain_opencl FILE KERNEL: runs `KERNEL({1, 2, 3, 4}, 10)` on a CPU with nothing of cu2cl's, and prints the array.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstdio>
#include <fstream>
#include <string>

static cl_device_id findCpu() {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  cl_device_id device = nullptr;
  for (cl_uint i = 0; i < count && device == nullptr; ++i) {
    clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, nullptr);
  }
  return device;
}

int main(int, char** argv) {
  std::string source;
  std::getline(std::ifstream(argv[1]), source, '\0');
  const char* text = source.c_str();
  cl_device_id device = findCpu();
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_program program = clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  if (clBuildProgram(program, 1, &device, "-cl-std=CL1.2", nullptr, nullptr) != CL_SUCCESS) return 1;

  cl_int values[] = {1, 2, 3, 4};
  const cl_int factor = 10;
  const size_t threads = 4;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, nullptr);
  cl_kernel kernel = clCreateKernel(program, argv[2], nullptr);
  clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
  clSetKernelArg(kernel, 1, sizeof factor, &factor);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &threads, &threads, 0, nullptr, nullptr);
  clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, nullptr, nullptr);
  std::printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}
