// Runs the support library on a CPU device through plain OpenCL, with no translator or shim in between.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

namespace cu2cl::device::test {

/// The bits of a value of any scalar type, zero-extended.
using Word = std::uint64_t;

template <class T>
Word toWord(T value) {
  Word word = 0;
  std::memcpy(&word, &value, sizeof value);
  return word;
}

template <class T>
T fromWord(Word word) {
  T value;
  std::memcpy(&value, &word, sizeof value);
  return value;
}

/// Runs `kernel void test(global ulong *words)`, and returns the words. Throws if OpenCL fails.
std::vector<Word> runKernel(const std::string& source, std::vector<Word> words, std::size_t groups,
                            std::size_t groupSize, const std::string& options = "");

struct Operands {
  Word a = 0;
  Word b = 0;
  Word c = 0;
};

/// For each expression of `a`, `b` and `c`, which have the OpenCL C type `type`, its value on each set of operands.
std::vector<std::vector<Word>> evaluate(const std::string& type, const std::vector<std::string>& expressions,
                                        const std::vector<Operands>& operands, const std::string& options = "");

}  // namespace cu2cl::device::test
