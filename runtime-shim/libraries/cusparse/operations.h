// What cuSPARSE's kernels do. The arguments have been checked.
#pragma once

#include "cusparse/matrices.h"

namespace cu2cl::libraries::sparse {

/// c = alpha * a * b + beta * c.
struct Product {
  Sparse a;
  Dense b;
  Dense c;
  bool linesAreRows;
  bool conjugatesA;
  bool conjugatesB;
  bool isRepeatable;  ///< Asks for the same bits at every run, which needs lines that are rows.
  const void* alpha;
  const void* beta;
  bool scalarsAreOnDevice;
};

/// The scalars of c = alpha * product + beta * c.
struct Weights {
  const void* alpha;
  const void* beta;
  bool areOnDevice;
};

bool isValueType(cudaDataType type);
size_t sizeOf(cudaDataType type);

void multiply(const Product& product, cudaDataType type, cudaStream_t stream);

/// The product of a and b, at the entries of c.
void sampleProduct(const Dense& a, const Dense& b, const Sparse& c, const Weights& weights, cudaDataType type,
                   cudaStream_t stream);
/// Writes the values of a * b into c, whose sorted rows of 32-bit indices from 0 have a place for each.
void multiplySparse(const Sparse& a, const Sparse& b, const Sparse& c, cudaDataType type, cudaStream_t stream);
/// Gives `to` the places of the entries in `from`, and a weighted sum of the values of both.
void blendEntries(const Sparse& from, const Sparse& to, const Weights& weights, cudaDataType type, cudaStream_t stream);

// In these, a line of the sparse matrix is a row of the dense one.
void expand(const Sparse& from, const Dense& to, cudaDataType type, cudaStream_t stream);
void countNonZeros(const Dense& from, int64_t* counts, cudaDataType type, cudaStream_t stream);
void compress(const Dense& from, const int64_t* starts, const Sparse& to, cudaDataType type, cudaStream_t stream);

/// to[i] = from[places[i]], or 0 where that place is negative.
void gather(const void* from, Indices places, int64_t count, void* to, cudaDataType type, cudaStream_t stream);
/// to[places[i]] = from[i].
void scatter(const void* from, Indices places, int64_t count, void* to, cudaDataType type, cudaStream_t stream);
/// to = alpha * from + beta * to, where `from` is sparse.
void addScattered(const void* from, Indices places, int64_t count, const Dense& to, const Weights& weights,
                  cudaDataType type, cudaStream_t stream);

/// Writes where each line starts, and where the last ends.
void writeStarts(const Sparse& from, Indices starts, cudaStream_t stream);
/// Writes the line of each entry.
void writeLines(const Sparse& from, Indices lines, cudaStream_t stream);

}  // namespace cu2cl::libraries::sparse
