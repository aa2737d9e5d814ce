#include "harness.h"

#include <CL/cl.h>

#include <array>
#include <memory>
#include <stdexcept>

#include "device/library.h"

namespace cu2cl::device::test {
namespace {

void check(cl_int status, const std::string& what) {
  if (status != CL_SUCCESS) throw std::runtime_error(what + ": OpenCL error " + std::to_string(status));
}

/// Calls a clCreate function, and owns the result.
auto create(auto release, auto function, auto... arguments) {
  cl_int status = CL_SUCCESS;
  auto* object = function(arguments..., &status);
  check(status, "creating an object");
  return std::shared_ptr<std::remove_pointer_t<decltype(object)>>(object, release);
}

cl_device_id findCpu() {
  std::array<cl_platform_id, 16> platforms{};
  check(clGetPlatformIDs(platforms.size(), platforms.data(), nullptr), "clGetPlatformIDs");
  for (cl_platform_id platform : platforms) {
    cl_device_id device = nullptr;
    if (platform && clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr) == CL_SUCCESS) return device;
  }
  throw std::runtime_error("no OpenCL driver has a CPU device");
}

std::string buildLog(cl_program program, cl_device_id device) {
  std::size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size);
  std::string log(size, '\0');
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(), nullptr);
  return log;
}

constexpr const char* kToWord = R"(
#define TO_WORD(T, Bits) static CU2CL_OVERLOAD ulong to_word(T x) { return as_##Bits(x); }
TO_WORD(ushort, ushort) TO_WORD(int, uint) TO_WORD(uint, uint) TO_WORD(float, uint)
TO_WORD(long, ulong) TO_WORD(ulong, ulong) TO_WORD(double, ulong)
typedef union { ulong word; TYPE value; } operand;
)";

}  // namespace

std::vector<Word> runKernel(const std::string& source, std::vector<Word> words, std::size_t groups,
                            std::size_t groupSize, const std::string& options) {
  cl_device_id device = findCpu();
  const auto context = create(clReleaseContext, clCreateContext, nullptr, 1, &device, nullptr, nullptr);
  const auto queue = create(clReleaseCommandQueue, clCreateCommandQueue, context.get(), device, 0);

  const std::string text = std::string(librarySource()) + source;
  const char* start = text.c_str();
  const auto program = create(clReleaseProgram, clCreateProgramWithSource, context.get(), 1, &start, nullptr);
  const cl_int built = clBuildProgram(program.get(), 1, &device, ("-cl-std=CL1.2 -w " + options).c_str(), {}, {});
  check(built, buildLog(program.get(), device));
  const auto kernel = create(clReleaseKernel, clCreateKernel, program.get(), "test");

  const std::size_t bytes = words.size() * sizeof(Word);
  const auto buffer =
      create(clReleaseMemObject, clCreateBuffer, context.get(), CL_MEM_COPY_HOST_PTR, bytes, words.data());
  cl_mem argument = buffer.get();
  check(clSetKernelArg(kernel.get(), 0, sizeof(cl_mem), &argument), "clSetKernelArg");
  const std::size_t items = groups * groupSize;
  check(clEnqueueNDRangeKernel(queue.get(), kernel.get(), 1, {}, &items, &groupSize, 0, {}, {}), "launching");
  check(clEnqueueReadBuffer(queue.get(), argument, CL_TRUE, 0, bytes, words.data(), 0, {}, {}), "reading");
  return words;
}

std::vector<std::vector<Word>> evaluate(const std::string& type, const std::vector<std::string>& expressions,
                                        const std::vector<Operands>& operands, const std::string& options) {
  const std::size_t stride = 3 + expressions.size();
  std::string source = "#define TYPE " + type + kToWord + "kernel void test(global ulong *words) {\n" +
                       "words += get_global_id(0) * " + std::to_string(stride) + ";\n" +
                       "const TYPE a = (operand){*words++}.value;\n"
                       "const TYPE b = (operand){*words++}.value;\n"
                       "const TYPE c = (operand){*words++}.value;\n";
  for (const std::string& expression : expressions) source += "*words++ = to_word(" + expression + ");\n";

  std::vector<Word> words;
  for (const Operands& set : operands) {
    words.insert(words.end(), {set.a, set.b, set.c});
    words.resize(words.size() + expressions.size());
  }
  words = runKernel(source + "}\n", std::move(words), operands.size(), 1, options);

  std::vector<std::vector<Word>> results(expressions.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (i % stride >= 3) results[i % stride - 3].push_back(words[i]);
  }
  return results;
}

}  // namespace cu2cl::device::test
