// The ways to calculate a product, between which `multiply` chooses.
#pragma once

#include "cublas/operations.h"

namespace cu2cl::cublas {

/// Takes any product, at one thread or a few for each element of D.
void multiplyPlainly(const Work& work, const Product& product);
/// Does nothing unless the product is large, has a vector on one side, and has operands in a plain form.
bool tryVectorProduct(const Work& work, const Product& product);
/// The same for a large symmetric or Hermitian matrix, packed or not, times a vector.
bool tryMirroredProduct(const Work& work, const Product& product, bool isHost);

// The others take dense matrices that are not conjugated. C and D have the same type and a row step of 1.

/// All matrices have the type of the arithmetic.
void multiplyInTiles(const Work& work, const Product& product, int multiprocessors);

/// For devices that run PTX, from compute capability 8.0 on. A and B are both R_16F, R_16BF, R_32F (as TF32), R_8I or,
/// on 9.0, R_64F. They are not pointer arrays, and have rows or columns that start on 16 bytes and have no gaps; with
/// R_8I, those along the depth. D has their type or that of the arithmetic, and with R_8I the latter.
void multiplyOnWarps(const Work& work, const Product& product, int multiprocessors, int sharedBytes);
/// The shared memory that its smaller tiles take.
inline constexpr int kLeastSharedForWarps = 48 << 10;
/// The same for compute capability 9.0 alone, and only where it suits.
void multiplyOnWarpgroups(const Work& work, const Product& product);
bool suitsWarpgroups(const Work& work, const Product& product, int multiprocessors);
/// Its case of R_32F.
void multiplyInTf32(const Work& work, const Product& product);

/// Whether CLBlast can be loaded. The first time that it cannot, a note says what to install.
bool hasClblast();
/// All matrices have the type of the arithmetic, no pointer arrays and a step of 1. Beta is 0 and alpha 1.
void multiplyWithClblast(const Work& work, const Matrix& a, const Matrix& b, const Matrix& d);

/// Whether a tuned BLAS is installed.
bool hasSystemBlas();
bool suitsSystemBlas(const Matrix& matrix);
/// For a device that is the host. The matrices suit it, and have the type of the arithmetic, as have the scalars unless
/// they are integers. Those are on the host, and D is C unless beta is 0.
void multiplyWithSystemBlas(const Work& work, const Product& product);

/// `solve` for at most `kLargestSubstitution` rows.
inline constexpr int kLargestSubstitution = 32;
void substitute(const Work& work, const Matrix& a, const Matrix& x);
/// The same for at most `kLargestBlockSubstitution` rows. Does nothing unless the columns are few and in a plain form.
inline constexpr int kLargestBlockSubstitution = 256;
bool trySubstitutionByBlocks(const Work& work, const Matrix& a, const Matrix& x);
/// The same for any number of rows. Does nothing unless X is one vector, and A a whole triangle, packed or not.
bool trySubstitutionInChain(const Work& work, const Matrix& a, const Matrix& x);

}  // namespace cu2cl::cublas
