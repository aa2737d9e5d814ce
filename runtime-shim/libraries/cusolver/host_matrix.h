// Matrices in the host's memory, for LAPACK to work on.
#pragma once

#include <complex>
#include <functional>
#include <memory>

#include "cusolver/arguments.h"

namespace cu2cl::cusolver {

/// A batch of matrices by columns, whose elements are floating-point numbers or integers. Copies share the elements.
class HostMatrix {
 public:
  using Number = std::complex<double>;

  /// It starts as zeros.
  HostMatrix(cudaDataType type, Index rows, Index columns = 1, Index batches = 1);

  /// Both wait for the stream.
  static HostMatrix fetch(const Work& work, const Matrix& from);
  /// Writes as many of the first rows and columns as `to` has.
  void store(const Work& work, const Matrix& to) const;

  cudaDataType type() const { return type_; }
  Index rows() const { return rows_; }
  Index columns() const { return columns_; }
  Index columnStep() const { return std::max<Index>(columnStep_, 1); }
  void* data() const { return first_; }

  Number at(Index row, Index column = 0) const;
  void set(Index row, Index column, Number value) const;

  HostMatrix member(Index batch) const;
  HostMatrix block(Index row, Index column, Index rows, Index columns) const;

  // These take one matrix.
  void assign(const HostMatrix& from) const;
  void fill(Number value) const;
  HostMatrix convertedTo(cudaDataType type) const;
  HostMatrix clone() const { return convertedTo(type_); }
  HostMatrix adjoint() const;
  /// The whole Hermitian matrix of which this holds the triangle 'L' or 'U'.
  HostMatrix mirrored(char uplo) const;
  bool isFinite() const;

 private:
  std::byte* addressOf(Index row, Index column) const;
  void forEachPlace(const auto& visit) const;

  cudaDataType type_;
  Index rows_, columns_, columnStep_, batchStep_;
  std::shared_ptr<std::byte[]> storage_;
  std::byte* first_;
};

/// Tells the program how a routine ended, if it asks.
void report(const Work& work, int* info, int value);

/// Calls `solve` for each member of the batch, on all cores, and reports what it returns for each.
void solveEach(const Work& work, int* info, const std::function<int(Index batch)>& solve);

}  // namespace cu2cl::cusolver
